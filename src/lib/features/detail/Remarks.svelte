<!-- What was written about a node after the session: by the user's model, and by the user. -->
<script lang="ts">
  import type { MarkedNode } from '$lib/core/annotations/apply';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';

  const { node }: { node: MarkedNode | undefined } = $props();
</script>

{#if node?.mark?.byModel?.summary}
  <div>
    <p class="muted small">Summary written by a model</p>
    <Markdown text={node.mark.byModel.summary} lines={12} />
  </div>
{/if}
{#if node?.mark?.note}
  <div class="note">
    <p class="muted small">Your note</p>
    <Plain text={node.mark.note} lines={6} />
  </div>
{/if}

<style>
  div {
    margin-top: 8px;
    padding: 6px 12px 8px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
  }

  .note {
    border-color: var(--warn-line);
  }
</style>
