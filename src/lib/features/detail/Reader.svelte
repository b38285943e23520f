<!-- One line of the conversation, virtualised, and tied to the tree's selection both ways. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { ROOT_ID } from '$lib/core/model/tree';
  import { START, type ReaderRow } from '$lib/core/transcript/rows';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { found } from '$lib/state/found.svelte';
  import type { ReadingPlace } from '$lib/state/place';
  import { Conversation } from './conversation.svelte';
  import { firstMatch } from './highlight';
  import Row from './Row.svelte';
  import { Steady } from './steady';

  /** Bodies are loaded for this many rows on either side of those on screen. */
  const AHEAD = 30;
  const ROW_HEIGHT = 64;
  /** The row at this depth is the one being read. */
  const READING_DEPTH = 72;
  /** A node that the user went to stays selected until they scroll this far from it. */
  const SLACK = 120;

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (the pane is made anew for each session)
  const { session } = props;
  const app = useApp();
  const conversation = Conversation.of(session);

  let scroller: HTMLElement;
  let steady: Steady;
  let list: VirtualizerHandle | undefined = $state();
  let focused: string | undefined = $state();
  /** A row that is shown even among the replies only, because the user asked for it. */
  let asked: string | undefined = $state();
  let place: ReadingPlace | undefined;
  let landedAt: number | undefined;
  let wasAtEnd = false;
  /** The trip that is under way. While there is one, scrolling is not the user's. */
  let trip: object | undefined;

  const repliesOnly = $derived(app.settings.values.repliesOnly);
  const line = $derived(conversation.shown?.line ?? ROOT_ID);
  /** The summary needs nothing from the worker, which may take a second to join a large session. */
  const firstRows: ReaderRow[] = untrack(() => {
    const { selected, reading } = session;
    const isAtStart = !selected && (!reading || (reading.row === START && !reading.offset));
    return isAtStart ? [{ kind: 'start', key: START, node: ROOT_ID }] : [];
  });
  const allRows = $derived(conversation.shown?.rows ?? firstRows);
  const rows = $derived(
    repliesOnly
      ? allRows.filter(({ kind, key }) => (kind !== 'calls' && kind !== 'agent') || key === asked)
      : allRows,
  );
  const focusedIndex = $derived(focused ? rows.findIndex(({ key }) => key === focused) : -1);

  /** The index of a row, or of the last one before it if it is hidden. */
  function indexOf(key: string): number {
    const index = rows.findIndex((row) => row.key === key);
    if (index >= 0) return index;
    const shown = new Set(rows);
    const earlier = allRows.slice(0, allRows.findIndex((row) => row.key === key) + 1);
    return Math.max(0, earlier.filter((row) => shown.has(row)).length - 1);
  }

  function loadAround(first: number, last: number): Promise<void> {
    const near = [rows.slice(first, last + AHEAD), rows.slice(Math.max(0, first - AHEAD), first)];
    return conversation.want(near.flat().map(({ key }) => key));
  }

  function loadOnScreen(): void {
    const { scrollTop, clientHeight } = scroller;
    if (list)
      void loadAround(list.findItemIndex(scrollTop), list.findItemIndex(scrollTop + clientHeight));
  }

  /** Holds a row at the top, or, with `sought`, the match or the step inside it. */
  function hold({ row, offset }: ReadingPlace, sought = false): void {
    const index = indexOf(row);
    const inside = rows[index]?.key === row ? offset : 0;
    steady.hold(() => {
      const { top, height } = scroller.getBoundingClientRect();
      const box = scroller.querySelector(`[data-index="${index}"]`);
      if (!box) return (list?.getItemOffset(index) ?? 0) + inside - scroller.scrollTop;
      const start = box.getBoundingClientRect().top - top;
      const item = box.querySelector(conversation.hit ? '.found' : '.target');
      const goal = sought && item && ((conversation.hit && firstMatch()) || item);
      const depth = goal ? goal.getBoundingClientRect().top - top - start : 0;
      return start + Math.max(inside, sought ? depth - height / 3 : inside);
    });
  }

  function holdEnd(): void {
    steady.hold(() => scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop);
  }

  /** Goes to a new search hit, else to where the reader was left, else to the selected node. */
  async function travel(jumps: number, hit: typeof found.hit): Promise<void> {
    const { answered } = conversation;
    const isNewHit = hit !== answered.found && session.summary.threads.includes(hit?.session ?? '');
    const hasJumped = jumps !== answered.jumps;
    if (place && !isNewHit && !hasJumped) return;
    conversation.answered = { jumps, found: hit };
    const mine = (trip = {});
    const { selected } = session;
    let to = isNewHit ? undefined : session.reading;
    const sought = !to;
    try {
      if (!to) {
        const node = selected?.members?.[0] ?? selected?.id ?? ROOT_ID;
        const located = await conversation.locate(node, isNewHit ? hit : undefined);
        if (trip !== mine) return;
        const { line, row, item } = located.spot;
        to = { line, row, offset: 0, target: item ? undefined : node };
        conversation.hit = located.hit;
        asked = row;
        if (item) for (const key of [`${row}.group`, item]) session.readerFolds.set(key, true);
      } else if (hasJumped) conversation.hit = undefined;
      await conversation.show(to.line);
      if (trip !== mine) return;
      conversation.target = to.target;
      session.reading = place = to;
      await tick();
      const index = indexOf(to.row);
      void loadAround(index, index);
      landedAt = undefined;
      hold(to, sought);
    } finally {
      if (trip === mine) trip = undefined;
    }
  }

  function placeNow(): ReadingPlace {
    const { scrollTop } = scroller;
    const index = list?.findItemIndex(scrollTop + 1) ?? 0;
    const offset = Math.round(scrollTop - (list?.getItemOffset(index) ?? 0));
    return { line, row: rows[index]?.key ?? START, offset, target: conversation.target };
  }

  function rowBeingRead(): ReaderRow | undefined {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    // The last rows can never reach the top, so near the end the eye moves down to meet them.
    const stretch = Math.min(clientHeight, scrollHeight - clientHeight);
    const toEnd = scrollHeight - clientHeight - scrollTop;
    const depth = READING_DEPTH + Math.max(0, 1 - toEnd / stretch) * (clientHeight - READING_DEPTH);
    let index = list?.findItemIndex(scrollTop + (scrollTop ? depth : 0)) ?? 0;
    while (rows[index]?.kind === 'branch') index--;
    return rows[index];
  }

  function remember(): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    wasAtEnd = scrollHeight - clientHeight - scrollTop < SLACK;
    session.reading = place = placeNow();
  }

  function onscroll(): void {
    loadOnScreen();
    if (trip || steady.isHolding || !place) return;
    const now = placeNow();
    // The list scrolls by itself to make up for rows above that changed their height.
    if (now.row === place.row && Math.abs(now.offset - place.offset) < 2) return;
    const isNear = Math.abs(scroller.scrollTop - (landedAt ??= scroller.scrollTop)) < SLACK;
    const row = rowBeingRead();
    if (row && (session.selectedByReading || !isNear || !scroller.scrollTop))
      session.followReading(row.node);
    remember();
  }

  onMount(() => {
    steady = new Steady(scroller, () => {
      landedAt = scroller.scrollTop;
      if (!trip) remember();
    });
    return () => {
      trip = {};
      steady.release();
    };
  });

  $effect(() => {
    const [jumps, hit] = [session.jumps, found.hit];
    untrack(() => void app.attempt(() => travel(jumps, hit)));
  });

  $effect(() => {
    void session.revision;
    untrack(() => void conversation.show());
  });

  // Rows that come or go must not move the one being read.
  $effect(() => {
    void rows;
    untrack(() => {
      if (trip || !place) return;
      if (wasAtEnd && app.settings.values.follow) holdEnd();
      else if (steady.isHolding || placeNow().row !== place.row) hold(place);
      loadOnScreen();
    });
  });

  let wasFollowing = app.settings.values.follow;
  $effect(() => {
    const { follow } = app.settings.values;
    if (follow && !wasFollowing) untrack(holdEnd);
    wasFollowing = follow;
  });

  function keepFocusedRow({ target }: FocusEvent): void {
    focused = (target as HTMLElement).closest<HTMLElement>('[data-row]')?.dataset.row;
  }

  /** The browser's own Home and End would aim at an estimate of the height. */
  function onkeydown(event: KeyboardEvent): void {
    const row = event.key === 'Home' ? rows[0] : event.key === 'End' ? rows.at(-1) : undefined;
    if (!row) return;
    event.preventDefault();
    session.followReading(
      row.kind === 'branch'
        ? (rows.findLast(({ kind }) => kind !== 'branch') ?? row).node
        : row.node,
    );
    if (row === rows[0]) steady.hold(() => -scroller.scrollTop);
    else holdEnd();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (the keyboard must be able to scroll it) -->
<div
  class="reader"
  role="document"
  aria-label="Conversation"
  tabindex="0"
  data-scrolls
  data-testid="transcript"
  bind:this={scroller}
  onfocusin={keepFocusedRow}
  {onkeydown}
>
  {#if conversation.problem}<p class="notice danger" role="alert">{conversation.problem}</p>{/if}
  {#key `${line} ${repliesOnly}`}
    <Virtualizer
      bind:this={list}
      data={rows}
      getKey={(row) => row.key}
      itemSize={ROW_HEIGHT}
      bufferSize={500}
      keepMounted={focusedIndex < 0 ? undefined : [focusedIndex]}
      {onscroll}
      onresize={() => {
        steady.correct();
        if (place) loadOnScreen();
      }}
    >
      {#snippet children(row, index)}
        <div class={{ last: index === rows.length - 1 }} data-row={row.key} data-index={index}>
          <Row {session} {conversation} {row} above={rows[index - 1]} />
        </div>
      {/snippet}
    </Virtualizer>
  {/key}
</div>

<style>
  .reader {
    position: absolute;
    inset: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    outline-offset: -1px;
    font-size: 14px;
  }

  .reader:focus-visible {
    outline-width: 1px;
  }

  [data-row] {
    padding: 0 var(--side);
  }

  .last {
    padding-bottom: 40px;
  }

  .notice {
    position: sticky;
    z-index: 1;
    top: 0;
  }
</style>
