<script lang="ts">
  import { describeDay } from '$lib/core/library/periods';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { searchFor } from '$lib/state/found.svelte';
  import Keys from '$lib/ui/Keys.svelte';
  import RowGrid from '$lib/ui/RowGrid.svelte';
  import { dismiss, handleKey, remove } from './actions';
  import type { LibraryList, Row } from './list.svelte';
  import SessionCells from './SessionCells.svelte';

  /** `margin` is how far below the scroller's top the rows start. */
  const { list, within }: { list: LibraryList; within: { scroller: HTMLElement; margin: number } } =
    $props();
  const app = useApp();
  let grid: RowGrid<Row> | undefined = $state();

  const KEYS = {
    Enter: 'open',
    C: 'resume',
    X: 'dismiss',
    S: 'star',
    R: 'rename',
    Space: 'select',
    Delete: 'delete',
  };

  export const focus = (): void => grid?.focus();

  $effect(() => {
    if (document.activeElement === document.body && list.place.active)
      grid?.focus({ scroll: false });
  });
</script>

{#if list.rows.length}
  <RowGrid
    label="Sessions"
    rows={list.rows}
    multiselectable
    {within}
    attributes={({ key }) => ({
      'data-testid': 'library-row',
      'aria-selected': list.isSelected(key),
    })}
    onopen={({ key }) => app.workspace.open(key)}
    onkey={(event, row) => handleKey(app, event, row)}
    bind:active={list.place.active}
    bind:place={list.place.top}
    bind:this={grid}
  >
    {#snippet above({ opens })}
      {#if opens}<p class="day muted small">{describeDay(opens.day, list.now)}</p>{/if}
    {/snippet}
    {#snippet cells(row)}<SessionCells {row} {list} />{/snippet}
  </RowGrid>
{:else}
  <p class="none">
    {list.section === 'unfinished' ? 'Nothing is unfinished' : 'No session'}
    {list.outside ? 'in this period' : list.section === 'all' ? 'passes the filters' : 'here'}.
  </p>
{/if}

<div class="cluster more no-print">
  {#if list.outside}
    <button class="btn" onclick={() => list.choose({ period: 'all' })}>
      Show all time ({list.outside.toLocaleString('en')} more)
    </button>
  {/if}
  {#if !list.rows.length && list.isFiltered}
    <button
      class="btn"
      onclick={() => list.choose({ text: '', project: undefined, agent: undefined })}
    >
      Clear filters
    </button>
  {/if}
  {#if list.text}
    <button class="btn" onclick={() => searchFor(app, list.text)}>
      Search inside the sessions
    </button>
  {/if}
</div>
{#if list.rows.length}
  <p class="cluster more muted small wide-only no-print">
    {#each Object.entries(KEYS) as [keys, action] (keys)}<span>
        <Keys {keys} />
        {action}
      </span>{/each}
  </p>
{/if}

{#if list.selected.length}
  <div class="selection cluster no-print">
    <button class="btn danger" onclick={() => remove(app, list.selected)}>
      Delete {plural(list.selected.length, 'session')}…
    </button>
    {#if list.section === 'unfinished'}
      <button class="btn" onclick={() => dismiss(app, list.selected)}>Dismiss</button>
    {/if}
    <button class="btn" onclick={() => list.selectAll()}>Select all</button>
    <button class="btn" onclick={() => list.clearSelection()}>Select none</button>
  </div>
{/if}

<style>
  .day {
    padding: 18px 0 6px var(--handles);
    font-weight: 600;
  }

  .none {
    padding: 48px 0 16px;
    text-align: center;
  }

  .more {
    justify-content: center;
    gap: 8px 14px;
    margin-bottom: 16px;
  }

  .selection {
    position: sticky;
    bottom: 12px;
    justify-content: center;
    width: fit-content;
    margin: 0 auto;
    padding: 8px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow-high);
  }
</style>
