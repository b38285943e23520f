<script lang="ts">
  import type { ComparedFile } from '$lib/core/compare/compare';
  import { plural } from '$lib/core/text/format';
  import Diff from '$lib/ui/text/Diff.svelte';

  const { file, open: initially }: { file: ComparedFile; open: boolean } = $props();
  let open = $derived(initially);
</script>

<details bind:open>
  <summary>
    <code>{file.path}</code>
    <span class="muted small">
      {file.action === 'delete' ? 'deleted' : `+${file.added} −${file.removed}`}
      {#if file.onBothSides}· <b>changed on both sides</b>{/if}
    </span>
  </summary>
  {#if open && file.diff}<Diff text={file.diff} />{/if}
  {#if file.omitted}<p class="muted small">
      {plural(file.omitted, 'edit')} not shown, for size.
    </p>{/if}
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
