<script lang="ts">
  import type { FileLine } from '$lib/core/transcript/changes';
  import type { PaneProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Diff from '$lib/ui/text/Diff.svelte';
  import NodeLink from './NodeLink.svelte';
  import WhenNear from './WhenNear.svelte';

  interface Props extends PaneProps {
    file: FileLine;
    page: number;
    more?: () => void;
  }

  const { session, node, file, page, more }: Props = $props();
  const EDITS_AT_ONCE = 4;

  const from = $derived(page * EDITS_AT_ONCE);
  const edits = new Query(() => {
    const [id, nodeId, { path }] = [session.id, node.id, file];
    const range: [number, number] = [from, from + EDITS_AT_ONCE];
    return { about: path, ask: (worker) => worker.detail.edits(id, nodeId, path, range) };
  });
</script>

{#if edits.problem}<p class="notice danger" role="alert">{edits.problem}</p>{/if}
{#each edits.value ?? [] as edit, index (edit.call)}
  <div class="edit muted small">
    <span>{file.edits > 1 ? `Edit ${from + index + 1} of ${file.edits}` : ''}</span>
    {#if edit.node !== node.id}<NodeLink {session} node={session.byId.get(edit.node ?? '')} />{/if}
  </div>
  {#if edit.diff}
    <Diff text={edit.diff} path={file.path} lines={40} />
  {:else}
    <p class="muted small">The log does not hold the text of this change.</p>
  {/if}
{/each}
{#if edits.value && more && from + EDITS_AT_ONCE < file.edits}
  <WhenNear label="Show more edits" {more} />
{/if}

<style>
  .edit {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: 0 -8px -4px 0;
  }
</style>
