<script lang="ts">
  import { untrack } from 'svelte';
  import type { Row } from '$lib/core/view/project';
  import type { SessionProps } from '$lib/state/feature';
  import { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import '$lib/ui/tints.css';
  import { MediaQuery } from 'svelte/reactivity';
  import OutlineRow from './OutlineRow.svelte';

  const OVERSCAN = 6;

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (a view is made anew for each session)
  const { session } = props;
  const narrow = new MediaQuery('max-width: 760px');

  let scroller: HTMLElement;
  let folded: string | undefined;
  let scrolled = $state(0);
  let height = $state(innerHeight);

  // Rows are equally high, so where each one lies is known without measuring any.
  const rowHeight = $derived(narrow.current ? 46 : 30);
  // The heading names the session already, unless there is nothing else to select.
  const rows = $derived(session.rows.length > 1 ? session.rows.slice(1) : session.rows);
  const cursor = new TreeCursor(session, {
    rows: () => rows,
    line: () => rows,
    show,
    beforeFold: ({ node }) => (folded = node.id),
  });
  const activeIndex = $derived(cursor.active ? rows.indexOf(cursor.active) : 0);

  const first = $derived(Math.max(0, Math.floor(scrolled / rowHeight) - OVERSCAN));
  const drawn = $derived.by(() => {
    const count = Math.ceil(height / rowHeight) + 2 * OVERSCAN;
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
    const top = (row ? rows.indexOf(row) : 0) * rowHeight;
    const { scrollTop, clientHeight } = scroller;
    const nearest = Math.min(top, Math.max(scrollTop, top + 2 * rowHeight - clientHeight));
    scrollTo(Math.abs(nearest - scrollTop) > clientHeight / 2 ? top - clientHeight / 3 : nearest);
  }

  /** Rows that come or go must not move the one that was folded, or the selected, or the top one. */
  function keepInPlace(before: Row[]): void {
    const top = Math.floor(scrolled / rowHeight);
    const onScreen = before.slice(top, top + height / rowHeight);
    const kept = folded ?? session.selected?.id;
    const index =
      top +
      Math.max(
        0,
        onScreen.findIndex(({ node }) => node.id === kept),
      );
    const now = indexOf(before[index]?.node.id);
    if (now >= 0) scrolled = Math.max(0, scrolled + (now - index) * rowHeight);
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
  <div class="rows" style:height="{rows.length * rowHeight}px" style:--row="{rowHeight}px">
    {#each drawn as { row, index } (row.node.id)}
      <OutlineRow {row} {cursor} top={index * rowHeight} />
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
