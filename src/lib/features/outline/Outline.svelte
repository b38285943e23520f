<script lang="ts">
  import { untrack } from 'svelte';
  import { isClientCommand } from '$lib/core/view/badges';
  import { openingFolds } from '$lib/core/view/opening';
  import type { Row } from '$lib/core/view/project';
  import type { SessionProps } from '$lib/state/feature';
  import { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import '$lib/ui/tints.css';
  import { MediaQuery } from 'svelte/reactivity';
  import OutlineRow from './OutlineRow.svelte';

  const OVERSCAN = 6;
  const LINE = 30;
  /** The height in pixels of a row with a label, an outcome line and marks. */
  const STORY = 64;
  /** How many screens of rows a session opens with. */
  const OPENING_SCREENS = 1.5;

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (a view is made anew for each session)
  const { session } = props;
  const narrow = new MediaQuery('max-width: 760px');

  let scroller: HTMLElement;
  let folded: string | undefined;
  let scrolled = $state(0);
  let height = $state(innerHeight);

  if (!session.preview)
    session.folding.suggest(
      openingFolds(
        session.shape,
        (rows) => (rows.length * STORY) / (OPENING_SCREENS * innerHeight),
      ),
    );

  const tellsStory = ({ node }: Row): boolean =>
    ['chapter', 'turn', 'phase', 'subagent'].includes(node.kind) && !isClientCommand(node);

  /** Where each row starts, and last where the rows end. A row's kind gives its height unmeasured. */
  function topsOf(list: Row[]): number[] {
    const line = narrow.current ? 46 : LINE;
    const starts = [0];
    let top = 0;
    for (const row of list) starts.push((top += tellsStory(row) ? STORY : line));
    return starts;
  }

  /** The index of the row that lies at some height. */
  function rowAt(starts: number[], offset: number): number {
    let [low, high] = [0, starts.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  // The heading names the session already, unless there is nothing else to select.
  const rows = $derived(session.rows.length > 1 ? session.rows.slice(1) : session.rows);
  const tops = $derived(topsOf(rows));
  const topOf = (index: number): number => tops[index] ?? 0;
  const cursor = new TreeCursor(session, {
    rows: () => rows,
    line: () => rows,
    show,
    beforeFold: ({ node }) => (folded = node.id),
  });
  const activeIndex = $derived(cursor.active ? rows.indexOf(cursor.active) : 0);

  const first = $derived(Math.max(0, rowAt(tops, scrolled) - OVERSCAN));
  const drawn = $derived.by(() => {
    const count = rowAt(tops, scrolled + height) + OVERSCAN - first;
    const near = rows
      .slice(first, first + count)
      .map((row, index) => ({ row, index: first + index }));
    // A screen reader needs the active row wherever it is.
    const active = cursor.active && { row: cursor.active, index: activeIndex };
    if (active && active.index < first) near.unshift(active);
    else if (active && active.index >= first + count) near.push(active);
    return near;
  });

  const indexOf = (id: string | undefined): number => rows.findIndex(({ node }) => node.id === id);

  function scrollTo(top: number): void {
    scroller.scrollTop = top;
    scrolled = scroller.scrollTop;
  }

  function show(row: Row | undefined): void {
    const index = row ? Math.max(0, rows.indexOf(row)) : 0;
    const top = topOf(index);
    const { scrollTop, clientHeight } = scroller;
    const nearest = Math.min(top, Math.max(scrollTop, topOf(index + 1) + LINE - clientHeight));
    scrollTo(Math.abs(nearest - scrollTop) > clientHeight / 2 ? top - clientHeight / 3 : nearest);
  }

  /** Rows that come or go must not move the one that was folded, or the selected, or the top one. */
  function keepInPlace(before: Row[]): void {
    const was = topsOf(before);
    const top = rowAt(was, scrolled);
    const onScreen = before.slice(top, rowAt(was, scrolled + height));
    const kept = folded ?? session.selected?.id;
    const index =
      top +
      Math.max(
        0,
        onScreen.findIndex(({ node }) => node.id === kept),
      );
    const now = indexOf(before[index]?.node.id);
    if (now >= 0) scrolled = Math.max(0, scrolled + topOf(now) - (was[index] ?? 0));
    folded = undefined;
  }

  let before: Row[] = [];
  $effect.pre(() => {
    const now = rows;
    untrack(() => keepInPlace(before));
    before = now;
  });

  $effect(() => {
    void rows;
    untrack(() => scrollTo(scrolled));
  });

  // At first the selection, and later each node that is revealed, selected or not.
  let isFirst = true;
  $effect(() => {
    const { revealed } = session;
    if (!isFirst) untrack(() => show(rows[indexOf(revealed?.id)]));
  });

  $effect(() => {
    void session.filters;
    untrack(() => show(session.filtering && !isFirst ? undefined : cursor.active));
    isFirst = false;
  });
</script>

<div
  class="outline"
  aria-label="Outline"
  {...cursor.tree}
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={() => (scrolled = scroller.scrollTop)}
>
  <div class="rows" style:height="{topOf(rows.length)}px">
    {#each drawn as { row, index } (row.node.id)}
      <OutlineRow
        {row}
        {cursor}
        top={topOf(index)}
        height={topOf(index + 1) - topOf(index)}
        story={tellsStory(row)}
      />
    {/each}
  </div>
</div>

<style>
  .outline {
    position: absolute;
    inset: 0;
    padding: 6px 8px;
    overflow: hidden auto;
    overflow-anchor: none;
    outline: none;
    container-type: inline-size;
  }

  .rows {
    position: relative;
  }
</style>
