<script lang="ts">
  import { badgesOf, factLine, isClientCommand, marksOf } from '$lib/core/view/badges';
  import type { Row } from '$lib/core/view/project';
  import type { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import Badges from '$lib/ui/Badges.svelte';
  import Glyph from '$lib/ui/Glyph.svelte';
  import NodeLabel from '$lib/ui/NodeLabel.svelte';

  const props: { row: Row; top: number; height: number; story: boolean; cursor: TreeCursor } =
    $props();
  // Derived, so that a row that stays on screen does nothing while the list scrolls.
  const { row, top, height, story, cursor } = $derived(props);
  const node = $derived(row.node);
  const facts = $derived(story ? marksOf(row) : badgesOf(row));
  const level = $derived(Math.max(row.depth, 1));
</script>

<div
  {...cursor.item(row, level)}
  class={[
    'row',
    {
      story,
      aside: node.aside,
      dim: !row.match || isClientCommand(node),
      active: cursor.active === row,
    },
  ]}
  title={[node.label, story && node.hint, factLine(facts), node.mark?.note]
    .filter(Boolean)
    .join('\n')}
  style:top="{top}px"
  style:height="{height}px"
>
  <span class="guides" style:--level={level - 1}></span>
  <span
    class={['fold', { open: row.open }]}
    data-fold={row.foldable ? '' : undefined}
    aria-hidden="true"
  >
    {#if row.foldable}<Glyph name="chevron" />{/if}
  </span>
  <div class="text">
    <span class="label truncate"><NodeLabel {node} /></span>
    {#if story && node.hint}<bdi class="outcome truncate">{node.hint}</bdi>{/if}
    <span class="facts"><Badges {facts} /></span>
  </div>
</div>

<style>
  .row {
    --indent: 20px;
    position: absolute;
    inset-inline: 0;
    display: flex;
    contain: strict;
    border-radius: 6px;
    cursor: pointer;
    user-select: none;
  }

  .row:hover {
    background: var(--hover);
  }

  .row[aria-selected='true'] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }

  :global([role='tree']:focus-visible) .active {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .aside,
  .dim {
    color: var(--muted);
  }

  [data-kind='chapter'] .label {
    color: var(--accent);
  }

  .guides {
    flex: none;
    width: min(var(--level) * var(--indent), 40%);
    background: linear-gradient(90deg, var(--line) 1px, transparent 0) 13px 0 / var(--indent);
  }

  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 26px;
    color: var(--muted);
    font-size: 12px;
  }

  .fold:hover {
    color: var(--text);
  }

  .open > :global(svg) {
    rotate: 90deg;
  }

  .text {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 0 14px;
    min-width: 0;
    padding-right: 8px;
  }

  .label {
    flex: 1;
  }

  .facts {
    flex: none;
    width: 37cqw;
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
    color: var(--muted);
    font-size: var(--text-small);
  }

  .facts:not(:has(:global(span))) {
    display: none;
  }

  .story .fold {
    align-content: start;
    padding-top: 7px;
  }

  .story .text {
    flex-direction: column;
    align-items: stretch;
    padding-top: 4px;
    line-height: 19px;
  }

  .story .label,
  .outcome {
    flex: none;
  }

  .outcome {
    color: var(--muted);
    font-size: 12.5px;
    line-height: 18px;
  }

  /* A count that does not fit moves whole to a hidden second line, so that none is cut. */
  .story .facts {
    width: auto;
    height: 19px;
    white-space: normal;
  }

  .story .facts :global(.badge) {
    white-space: nowrap;
  }

  @media (max-width: 760px) {
    .row {
      --indent: 14px;
    }

    .text {
      flex-direction: column;
      align-items: stretch;
      justify-content: center;
    }

    .label,
    .facts {
      flex: none;
      width: auto;
    }
  }
</style>
