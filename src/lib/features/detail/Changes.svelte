<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import type { PaneProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import LineCounts from '$lib/ui/LineCounts.svelte';
  import ChangedFile from './ChangedFile.svelte';
  import WhenNear from './WhenNear.svelte';

  const { session, node }: PaneProps = $props();
  const FILES_AT_ONCE = 40;
  /** With more files than this, the list tells more than the first diff would. */
  const FEW_FILES = 4;

  const nodeId = $derived(node.id);
  const query = new Query(() => {
    const { id, revision } = session;
    const about = nodeId;
    return { about, revision, ask: (worker) => worker.detail.files(id, about) };
  });
  const files = $derived(query.value ?? []);
  const total = (count: 'added' | 'removed'): number =>
    files.reduce((sum, file) => sum + file[count], 0);
  let shown = $derived(nodeId ? FILES_AT_ONCE : 0);
</script>

{#if query.problem}
  <p class="notice danger" role="alert">{query.problem}</p>
{:else if query.value}
  <div data-testid="changes" {@attach (box) => box.closest('#detail-panel')?.scrollTo(0, 0)}>
    <p class="total">
      {files.length ? `${plural(files.length, 'file')} changed` : 'No file was changed here.'}
      <LineCounts added={total('added')} removed={total('removed')} />
    </p>
    {#each files.slice(0, shown) as file (nodeId + file.path)}
      <ChangedFile {session} {node} {file} startsOpen={files.length <= FEW_FILES} />
    {/each}
    {#key shown}
      {#if shown < files.length}
        <WhenNear label="Show more files" more={() => (shown += FILES_AT_ONCE)} />
      {/if}
    {/key}
    <p class="scope muted small">
      Edits that failed or were rejected are left out. What a shell command did to a file is not in
      the log.
    </p>
  </div>
{/if}

<style>
  .total {
    margin-bottom: 4px;
  }

  .scope {
    margin-top: 10px;
  }
</style>
