<script lang="ts">
  import type { ComparedFile } from '$lib/core/compare/compare';
  import Diff from '$lib/ui/text/Diff.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';

  const { file, open: initially }: { file: ComparedFile; open: boolean } = $props();
  let open = $derived(initially);
  const facts = $derived([
    file.movedFrom && 'moved',
    file.action === 'delete' ? 'deleted' : file.diff && `+${file.added} −${file.removed}`,
    { exact: '', parts: 'in parts', unknown: 'unknown' }[file.certainty],
  ]);
</script>

<details bind:open>
  <summary>
    <code><Inline text={file.name} /></code>
    <span class="muted small">
      {facts.filter(Boolean).join(' · ')}
      {#if file.onBothSides}· <b>changed on both sides</b>{/if}
    </span>
  </summary>
  {#if file.note}<p class="muted small"><Inline text={file.note} /></p>{/if}
  {#if open && file.diff}<Diff text={file.diff} path={file.path} />{/if}
  {#if file.isCut}<p class="muted small">The Files tab has the rest of this diff.</p>{/if}
</details>

<style>
  summary {
    padding: 3px 0;
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  span {
    white-space: nowrap;
  }

  b {
    color: var(--warn);
  }
</style>
