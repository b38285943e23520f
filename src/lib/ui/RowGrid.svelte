<!-- A long list of rows as one tab stop. Only the rows in view are drawn. -->
<script lang="ts" generics="Row extends { key: string; level: number; expanded?: boolean }">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';

  interface Props {
    label: string;
    rows: Row[];
    /** The key of the row that the keyboard is on. */
    active: string | undefined;
    /** The row's `gridcell`s. Their controls take `tabindex="-1"`. */
    cells: Snippet<[Row]>;
    attributes: (row: Row) => HTMLAttributes<HTMLDivElement>;
    onopen: (row: Row) => void;
    /** Hears of every key first, and keeps one with `preventDefault`. */
    onkey?: (event: KeyboardEvent, row: Row) => void;
    multiselectable?: boolean;
    /** Drawn above a row but hidden from screen readers, such as the heading of its day. */
    above?: Snippet<[Row]>;
    /** An ancestor that scrolls in the grid's place, and how far below its top the grid starts. */
    within?: { scroller: HTMLElement; margin: number };
    /** The row at the top of the view, and how far it is scrolled past. A new grid starts there. */
    place?: { key: string; offset: number };
  }

  let {
    label,
    rows,
    active = $bindable(),
    cells,
    attributes,
    onopen,
    onkey,
    multiselectable,
    above,
    within,
    place = $bindable(),
  }: Props = $props();

  const id = $props.id();
  let grid: HTMLElement | undefined = $state();
  let list: VirtualizerHandle | undefined = $state();
  let lastIndex = 0;

  // When its row goes, the keyboard stays in that place.
  const index = $derived.by(() => {
    const found = active === undefined ? 0 : rows.findIndex(({ key }) => key === active);
    return found < 0 ? Math.min(lastIndex, rows.length - 1) : (lastIndex = found);
  });

  export function focus({ scroll = true } = {}): void {
    grid?.focus({ preventScroll: true });
    if (scroll) moveBy(0);
  }

  export function moveBy(steps: number): void {
    const to = Math.max(0, Math.min(index + steps, rows.length - 1));
    active = rows[to]?.key;
    list?.scrollToIndex(to, { align: 'nearest' });
  }

  export function toTop(): void {
    active = place = undefined;
    list?.scrollTo(0);
  }

  function onkeydown(event: KeyboardEvent): void {
    const row = rows[index];
    if (!row) return;
    onkey?.(event, row);
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor((list?.getViewportSize() ?? 0) / (list?.getItemSize(index) || 40));
    const steps = new Map([
      ['ArrowDown', 1],
      ['ArrowUp', -1],
      ['PageDown', page],
      ['PageUp', -page],
      ['End', rows.length],
      ['Home', -rows.length],
    ]).get(event.key);
    if (steps !== undefined) moveBy(steps);
    else if (event.key === 'Enter') onopen(row);
    else return;
    event.preventDefault();
  }

  function onclick(event: MouseEvent, row: Row | undefined): void {
    focus({ scroll: false });
    // One of its own buttons may just have removed the row.
    if (!row) return;
    active = row.key;
    const control = (event.target as Element).closest('a, button, input, label');
    const isLink = control?.matches('a');
    if (control && (!isLink || event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    onopen(row);
  }

  function onscroll(top: number): void {
    const at = list?.findItemIndex(top) ?? 0;
    const key = rows[at]?.key;
    if (!top) place = undefined;
    else if (list && key !== undefined)
      place = { key, offset: top - (within?.margin ?? 0) - list.getItemOffset(at) };
  }

  let restored = false;
  $effect(() => {
    if (!list || restored) return;
    restored = true;
    const at = rows.findIndex(({ key }) => key === place?.key);
    if (at >= 0) list.scrollToIndex(at, { offset: place?.offset });
    else if (index > 0) list.scrollToIndex(index, { align: 'nearest' });
  });
</script>

<div
  class={['grid', { within }]}
  role="treegrid"
  tabindex="0"
  aria-label={label}
  aria-rowcount={rows.length}
  aria-multiselectable={multiselectable}
  aria-activedescendant="{id}-{index}"
  bind:this={grid}
  {onkeydown}
>
  <Virtualizer
    data={rows}
    getKey={(row, at) => row?.key ?? at}
    keepMounted={index < 0 ? [] : [index]}
    scrollRef={within?.scroller}
    startMargin={within?.margin}
    {onscroll}
    bind:this={list}
  >
    {#snippet children(row, at)}
      {#if above}<div aria-hidden="true">{@render above(row)}</div>{/if}
      <div
        id="{id}-{at}"
        role="row"
        aria-rowindex={at + 1}
        aria-level={row.level}
        aria-expanded={row.expanded}
        data-active={at === index || undefined}
        {...attributes(row)}
        onclick={(event) => onclick(event, row)}
      >
        {@render cells(row)}
      </div>
    {/snippet}
  </Virtualizer>
</div>

<style>
  .grid {
    flex: 1;
    min-width: 0;
    min-height: 0;
    padding-bottom: 24px;
    overflow: hidden auto;
    outline: none;
    container-type: inline-size;
  }

  .within {
    flex: none;
    overflow: visible;
  }

  [role='row'] {
    border-radius: var(--radius);
    cursor: pointer;
  }

  [role='row']:hover {
    background: var(--hover);
  }

  [aria-selected='true'],
  [aria-selected='true']:hover {
    background: var(--accent-soft);
  }

  .grid:focus-visible [data-active] {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
