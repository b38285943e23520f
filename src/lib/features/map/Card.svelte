<script lang="ts">
  import { isCover, isLegible, type Box } from '$lib/core/map/scene';
  import { marksOf } from '$lib/core/view/badges';
  import type { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import Badges from '$lib/ui/Badges.svelte';
  import Glyph from '$lib/ui/Glyph.svelte';
  import NodeLabel from '$lib/ui/NodeLabel.svelte';

  /** The height on screen of a line of a name, however far out the Map is. */
  const NAME_LINE = 13;

  interface Props {
    box: Box;
    cursor: TreeCursor;
    active: boolean;
    /** 1 for as long as the whole card is readable. */
    zoom: number;
  }

  const props: Props = $props();
  // Derived, so that a box that stays on screen does nothing while the Map pans.
  const { box, cursor, active, zoom } = $derived(props);
  const { row, frame } = $derived(box);
  const { node } = $derived(row);
  const isFar = $derived(zoom < 1);
  const rect = $derived((isCover(box, zoom) && frame) || box);
  const nameLines = $derived(
    isFar ? Math.max(1, Math.floor((rect.height * zoom) / NAME_LINE)) : box.labelLines,
  );
</script>

<div
  {...cursor.item(row, row.depth + 1)}
  class={[
    'card',
    box.form,
    {
      active,
      far: isFar,
      heading: frame,
      aside: node.aside,
      dim: !row.match,
      tip: node.tip,
      trouble: node.trouble,
    },
  ]}
  title={[node.label, node.hint, node.mark?.note].filter(Boolean).join('\n')}
  style:translate="{box.x}px {box.y}px"
  style:width="{rect.width}px"
  style:height="{rect.height}px"
>
  <div class="text">
    <div class={['name', { 'sr-only': !isLegible(rect, zoom) }]} style:--lines={nameLines}>
      <NodeLabel {node} />
    </div>
    {#if !isFar}
      {#if box.hintLines}<div class="hint" style:--lines={box.hintLines}>
          <bdi>{node.hint}</bdi>
        </div>{/if}
      {#if box.hasBadges}<div class="badges"><Badges facts={marksOf(row)} /></div>{/if}
    {/if}
  </div>
  {#if row.foldable && !isFar}
    <span
      class={['fold', { open: row.open }]}
      data-fold
      aria-hidden="true"
      title={row.open ? 'Fold' : `Unfold ${row.hidden}`}
    >
      <Glyph name="chevron" />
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

  [data-tint='chapter'] {
    background: var(--surface);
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

  .card[aria-selected='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  /* Its container draws the border and the selection. */
  div.card.heading.heading {
    border-color: transparent;
    background: none;
    box-shadow: none;
  }

  :global([role='tree']:focus-visible) .active[aria-selected='true'] {
    outline: 2px solid var(--accent);
    outline-offset: 0;
  }

  .text {
    flex: 1;
    min-width: 0;
    padding: 0 8px 0 11px;
  }

  .name,
  .hint {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: var(--lines);
    line-clamp: var(--lines);
    overflow-wrap: anywhere;
  }

  .name {
    line-height: 18px;
  }

  .hint {
    color: var(--muted);
    font-size: var(--text-small);
    line-height: 17px;
  }

  /* Badges that do not fit wrap out of sight whole, so that no count is cut. */
  .badges {
    height: 21px;
    overflow: hidden;
    color: var(--muted);
    font-size: 11.5px;
    line-height: 21px;
  }

  .badges :global(.badge) {
    white-space: nowrap;
  }

  .slim .text {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
  }

  .slim .badges {
    flex: none;
    max-width: 45%;
    text-align: right;
  }

  .fold {
    display: flex;
    flex: none;
    align-self: stretch;
    justify-content: center;
    width: 28px;
    margin-left: -6px;
    padding-top: 8px;
    color: var(--muted);
  }

  .fold:hover {
    background: var(--hover);
    color: var(--text);
  }

  .open > :global(svg) {
    rotate: 90deg;
  }

  .far {
    border-width: calc(1px / var(--zoom));
  }

  .far .name {
    font-size: calc(11px / var(--zoom));
    line-height: calc(13px / var(--zoom));
  }

  .far.trouble::after {
    content: '▲' / 'Has trouble';
    padding-right: 0.4em;
    color: var(--danger);
    font-size: calc(9px / var(--zoom));
  }
</style>
