<!-- A topic, or a node that the user added. It is in no conversation, so it is read by itself. -->
<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Remarks from './Remarks.svelte';

  const { session, node }: PaneProps = $props();
  const MOST_LISTED = 100;

  const topics = $derived(
    session.children.get(node.id)?.filter(({ kind, mark }) => kind === 'topic' || mark?.added) ??
      [],
  );
  const logged = new Query(() => {
    const { id, revision } = session;
    const [about, isLogged] = [node.id, !node.mark?.added];
    return {
      about,
      revision,
      ask: async (worker) => (isLogged ? worker.annotations.topicText(id, about) : ''),
    };
  });
  const text = $derived(node.mark?.text ?? logged.value);
</script>

<div class="stack" data-testid="transcript">
  {#if text}
    <Markdown {text} />
  {:else if logged.problem}
    <p class="notice danger" role="alert">{logged.problem}</p>
  {:else if text === '' && node.parent !== null}
    <p class="muted">No text yet. Write it under Notes.</p>
  {/if}
  <Remarks {node} />
  {#if topics.length}
    <nav aria-label="Under this node">
      <p class="muted small">Under this node</p>
      {#each topics.slice(0, MOST_LISTED) as { id, label } (id)}
        <button class="btn quiet" onclick={() => session.goTo(id)}>
          <bdi class="truncate">{label}</bdi>
        </button>
      {/each}
      {#if topics.length > MOST_LISTED}
        <p class="muted small">and {topics.length - MOST_LISTED} more, in the tree</p>
      {/if}
    </nav>
  {/if}
</div>

<style>
  nav {
    display: flex;
    flex-direction: column;
    margin-top: 6px;
  }

  .btn {
    justify-content: start;
    margin: 0 -6px;
    padding: 0 5px;
  }

  bdi {
    color: var(--accent);
  }
</style>
