<script lang="ts">
  import type { Item } from '$lib/core/transcript/transcript';
  import type { PaneProps } from '$lib/state/feature';
  import { provideSought } from '$lib/ui/text/sought';
  import Call from './Call.svelte';
  import { showMatches } from './highlight';
  import { hitPattern } from './hit';
  import Said from './Said.svelte';

  const { session, node, item, found }: PaneProps & { item: Item; found: boolean } = $props();

  const pattern = $derived(found ? hitPattern() : undefined);
  provideSought(() => pattern);
  const place = $derived(item.node === node.id ? undefined : session.byId.get(item.node ?? ''));
</script>

<div
  class={['item', { found: pattern, row: item.line ?? item.said.kind === 'thinking' }]}
  data-event={item.id}
  {@attach (box) => pattern && showMatches(box, pattern)}
>
  {#if item.line}
    <Call {session} line={item.line} given={item.body} {place} />
  {:else}
    <Said {session} said={item.said} {place} />
  {/if}
</div>

<style>
  .item {
    border-radius: 2px;
  }

  :global(.item.row) + .row {
    margin-top: -8px;
  }

  .found {
    box-shadow:
      -6px 0 var(--surface),
      -9px 0 var(--warn-line);
  }

  :global(::highlight(hit)) {
    background-color: light-dark(#ffe9a3, #5c4b12);
    color: light-dark(#1c211d, #e6e9e4);
  }
</style>
