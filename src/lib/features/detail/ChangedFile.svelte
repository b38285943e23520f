<script lang="ts">
  import type { FileLine } from '$lib/core/transcript/changes';
  import { baseName } from '$lib/core/text/format';
  import type { PaneProps } from '$lib/state/feature';
  import LineCounts from '$lib/ui/LineCounts.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import Edits from './Edits.svelte';
  import Fold from './Fold.svelte';

  const { session, node, file, startsOpen }: PaneProps & { file: FileLine; startsOpen: boolean } =
    $props();

  // svelte-ignore state_referenced_locally (a growing session must not fold what is being read)
  let open = $state(startsOpen);
  let pages = $state(1);
  const name = $derived(baseName(file.name));
</script>

<div data-testid="changed-file">
  <Fold bind:open>
    {#snippet head()}
      <span class="name truncate"><Inline text={name} /></span>
      <span class="folder muted small truncate" title={file.path}>
        <Inline text={file.name.slice(0, -name.length)} />
      </span>
      <span class="muted small">
        {file.action === 'delete' ? 'deleted' : file.created ? 'new' : ''}
      </span>
      <LineCounts added={file.added} removed={file.removed} />
    {/snippet}
    {#each { length: pages }, page (page)}
      <Edits {session} {node} {file} {page} more={page === pages - 1 ? () => pages++ : undefined} />
    {/each}
  </Fold>
</div>

<style>
  .name {
    font-weight: 550;
  }

  .folder {
    flex: 1;
  }
</style>
