<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { pickedFiles } from '$lib/platform/files';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';

  const { importer } = useApp();

  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files) void importer.add(pickedFiles(input.files));
    // Without this reset, picking the same file again would fire no change event.
    input.value = '';
  }
</script>

<input id="open-files" data-testid="open-files" type="file" multiple hidden onchange={take} />
<input
  id="open-folder"
  data-testid="open-folder"
  type="file"
  webkitdirectory
  hidden
  onchange={take}
/>
<div>
  <CommandButton command="import.files" />
  <CommandButton command="import.folder" class="btn icon"><FolderOpen size={15} /></CommandButton>
</div>

<style>
  div {
    display: flex;
  }

  div > :global(:first-child) {
    border-radius: var(--radius) 0 0 var(--radius);
  }

  div > :global(:last-child) {
    border-left: 0;
    border-radius: 0 var(--radius) var(--radius) 0;
  }
</style>
