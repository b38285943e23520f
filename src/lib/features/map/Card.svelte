<script lang="ts">
  import { BOX_HEIGHT, nodeInBox, type Box } from '$lib/core/map/scene';
  import { factLine, badgesOf } from '$lib/core/view/badges';
  import type { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import Badges from '$lib/ui/Badges.svelte';
  import Glyph from '$lib/ui/Glyph.svelte';
  import NodeLabel from '$lib/ui/NodeLabel.svelte';

  interface Props {
    box: Box;
    y: number;
    cursor: TreeCursor;
    lit: boolean;
    detail: 'all' | 'label' | 'number';
  }

  const props: Props = $props();
  // Derived, so that a box that stays on screen does nothing while the Map pans.
  const { box, y, cursor, lit, detail } = $derived(props);
  const row = $derived(box.row);
  const node = $derived(nodeInBox(box));
  const facts = $derived(badgesOf(row));
</script>

<div
  {...cursor.item(row, row.depth + 1)}
  class={[
    'card',
    detail,
    {
      lit,
      stub: node !== row.node,
      tall: box.height > BOX_HEIGHT,
      aside: node.aside,
      dim: !row.match,
      failed: node.failed,
      tip: node.tip,
      active: cursor.active === row,
    },
  ]}
  title={[node.label, factLine(facts), node.mark?.note].filter(Boolean).join('\n')}
  style:translate="{box.x}px {y}px"
  style:width="{box.width}px"
  style:height="{box.height}px"
>
  <div class="text">
    {#if detail === 'number'}
      <div class="name">{node.number ?? node.turns?.join('–') ?? node.label}</div>
    {:else}
      <div class="name"><NodeLabel {node} /></div>
    {/if}
    {#if detail === 'all' && facts.length}<div class="facts truncate"><Badges {facts} /></div>{/if}
  </div>
  {#if row.foldable && detail !== 'number'}
    <span
      class={['fold', { open: row.open }]}
      data-fold
      aria-hidden="true"
      title={row.open ? 'Fold' : `Unfold ${row.hidden}`}
    >
      <Glyph name="chevron" />{row.hidden || ''}
    </span>
  {/if}
</div>

<style>
  .card {
    position: absolute;
    display: flex;
    align-items: center;
    contain: strict;
    border: 1px solid var(--tint-line);
    border-radius: 8px;
    background: var(--tint-soft);
    font-size: 13px;
    cursor: pointer;
  }

  .aside {
    border-style: dashed;
    background: var(--canvas);
  }

  .aside,
  .dim {
    color: var(--muted);
  }

  .card:hover {
    border-color: var(--tint);
  }

  .tip {
    box-shadow: inset 3px 0 var(--accent);
  }

  .card.lit {
    border-color: var(--accent);
  }

  .card[aria-selected='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1.5px var(--accent);
  }

  :global([role='tree']:focus-visible) .active {
    outline: 2px solid var(--accent);
    outline-offset: 3px;
  }

  .text {
    flex: 1;
    min-width: 0;
    padding: 0 8px 0 10px;
  }

  /* Its one word fills the box in a wide system font. */
  .stub .text {
    padding: 0;
    text-align: center;
  }

  .name {
    overflow: hidden;
    line-height: 18px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .tall:not(.number) .name {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow-wrap: anywhere;
    white-space: normal;
  }

  .facts {
    color: var(--muted);
    font-size: 11.5px;
    line-height: 17px;
  }

  .fold {
    display: flex;
    flex: none;
    flex-direction: column;
    align-items: center;
    align-self: stretch;
    justify-content: center;
    width: 28px;
    margin-left: -6px;
    color: var(--muted);
    font-size: 11px;
  }

  .fold:hover {
    background: var(--hover);
    color: var(--text);
  }

  .open > :global(svg) {
    rotate: 180deg;
  }

  .label .name {
    font-size: 22px;
    line-height: 28px;
  }

  .number {
    border-width: 3px;
  }

  .number .name {
    font-size: 42px;
    font-weight: 600;
    line-height: 42px;
  }

  [data-kind='session']:not(.all, .tall) .name {
    font-size: 13px;
  }

  .failed:not(.all, [data-kind='session'])::after {
    content: '✕' / 'Has failures';
    padding-right: 8px;
    color: var(--danger);
    font-size: 22px;
  }
</style>
