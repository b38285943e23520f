<!-- What hangs from a topic has no transcript of its own to appear in, so it is listed. -->
<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';

  const { session, node }: PaneProps = $props();
  const MOST_LISTED = 100;

  const topics = $derived(
    session.children.get(node.id)?.filter(({ kind, mark }) => kind === 'topic' || mark?.added) ??
      [],
  );
</script>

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
