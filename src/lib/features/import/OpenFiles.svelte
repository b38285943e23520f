<script lang="ts">
  import { pickedFiles } from '$lib/platform/files';
  import { useApp } from '$lib/state/app.svelte';

  const { importer } = useApp();

  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.length) void importer.add(pickedFiles(input.files));
    input.value = '';
  }
</script>

<input type="file" multiple hidden data-testid="open-files" onchange={take} />
<input type="file" webkitdirectory hidden data-testid="open-folder" onchange={take} />
<p role="status" data-testid="import-status" data-state={importer.status}>{importer.message}</p>
