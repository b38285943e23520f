<!-- Takes files that are dropped or pasted anywhere, and log text pasted outside a field. -->
<script lang="ts">
  import { textFile, transferredFiles } from '$lib/platform/files';
  import { isTyping } from '$lib/platform/keys';
  import { useApp } from '$lib/state/app.svelte';

  const { importer, dialogs } = useApp();

  /**
   * The count of `dragenter` minus `dragleave` events, since every element that a drag crosses
   * fires both.
   */
  let depth = $state(0);

  const hasFiles = (data: DataTransfer | null): data is DataTransfer =>
    !!data?.types.includes('Files');

  function drop(event: DragEvent): void {
    depth = 0;
    if (!hasFiles(event.dataTransfer)) return;
    event.preventDefault();
    void importer.add(transferredFiles(event.dataTransfer));
  }

  function paste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    if (isTyping(event) || dialogs.stack.length) return;
    const text = data?.getData('text/plain');
    if (hasFiles(data)) void importer.add(transferredFiles(data));
    else if (text?.trim()) void importer.add([textFile('Pasted text', text)]);
  }
</script>

<svelte:window
  ondragenter={(event) => hasFiles(event.dataTransfer) && depth++}
  ondragleave={() => (depth = Math.max(depth - 1, 0))}
  ondragover={(event) => hasFiles(event.dataTransfer) && event.preventDefault()}
  ondrop={drop}
  onpaste={paste}
/>

{#if depth}
  <div aria-hidden="true">Drop logs, folders or archives to import them</div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 100;
    inset: 10px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: var(--text-title);
    font-weight: 600;
    pointer-events: none;
  }
</style>
