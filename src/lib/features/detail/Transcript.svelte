<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Logged from './Logged.svelte';
  import Topics from './Topics.svelte';

  const { session, node: logged }: PaneProps = $props();

  const node = $derived(session.selected?.mark?.added ? session.selected : logged);
  const summary = $derived(node.mark?.byModel?.summary);
  const ownText = $derived(node.mark?.text ?? (node.mark?.added && ''));
</script>

{#key node.id}
  <div
    class="transcript stack"
    data-testid="transcript"
    {@attach (box) => box.closest('#detail-panel')?.scrollTo(0, 0)}
  >
    {#if summary}
      <div class="summary">
        <p class="muted small">Summary written by a model</p>
        <Markdown text={summary} lines={12} />
      </div>
    {/if}
    {#if ownText}
      <Markdown text={ownText} />
    {:else if ownText === ''}
      <p class="muted">No text yet. Write it under Notes.</p>
    {:else}
      <Logged {session} {node} />
    {/if}
    <Topics {session} {node} />
  </div>
{/key}

<style>
  .transcript {
    flex: none;
    gap: 8px;
  }

  .summary {
    padding: 7px 10px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
  }
</style>
