<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { HTMLAttributes } from 'svelte/elements';
  import type { LibraryRow } from '$lib/core/library/listing';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { searchFor } from '$lib/state/found.svelte';
  import RowGrid from '$lib/ui/RowGrid.svelte';
  import { handleKey, openRow, remove } from './actions';
  import Filters from './Filters.svelte';
  import Glance from './Glance.svelte';
  import GroupCells from './GroupCells.svelte';
  import SessionCells from './SessionCells.svelte';
  import { shelfOf } from './list.svelte';
  import StorageUse from './StorageUse.svelte';

  const app = useApp();
  const list = shelfOf(app);
  let grid: RowGrid<LibraryRow> | undefined = $state();

  /** The row that the pointer or the keyboard was on last. */
  let glanced = $derived(list.active);
  const glance = $derived(
    list.shown.find(({ session }) => session.id === glanced) ??
      list.rows.find(({ key }) => key === glanced) ??
      list.shown[0],
  );

  const attributes = (row: LibraryRow): HTMLAttributes<HTMLDivElement> => ({
    'data-testid': row.kind === 'session' ? 'library-row' : `library-${row.kind}`,
    'aria-selected': list.isSelected(row.sessions),
    'aria-describedby': row.kind === 'session' && row.key === glanced ? 'last-exchange' : undefined,
    onpointermove: () => row.kind === 'session' && (glanced = row.key),
  });

  function openFirst(): void {
    const first = list.rows.find(({ kind }) => kind === 'session');
    if (first) openRow(app, first);
  }

  $effect(() => {
    list.now = Date.now();
    const clock = setInterval(() => (list.now = Date.now()), 30_000);
    return () => clearInterval(clock);
  });

  $effect(() => {
    if (document.activeElement === document.body && list.active) grid?.focus();
  });
</script>

<div class="top stack">
  <div class="cluster heading">
    <h1>Library</h1>
    <p class="muted" role="status">
      {#if list.isFiltered}{list.shown.length.toLocaleString('en')} of{/if}
      {plural(list.all.length, 'session')}
    </p>
    <StorageUse />
    <div class="cluster end no-print">
      {#if list.selected.length}
        <button class="btn danger" onclick={() => remove(app, list.selected)}>
          Delete {plural(list.selected.length, 'session')}…
        </button>
        <button class="btn" onclick={() => list.selectAll()}>Select all</button>
        <button class="btn" onclick={() => list.clearSelection()}>Select none</button>
      {:else}
        <CommandButton command="live.connect" class="btn wide-only" />
        <a class="btn wide-only" href="#/search"><Search size={14} /> Search all sessions</a>
      {/if}
    </div>
  </div>
  <Filters {list} onchange={() => grid?.toTop()} ondown={() => grid?.focus()} onenter={openFirst} />
</div>

{#if list.rows.length}
  <div class="body">
    <RowGrid
      label="Sessions"
      rows={list.rows}
      multiselectable
      {attributes}
      onopen={(row) => openRow(app, row)}
      onkey={(event, row) => handleKey(app, event, row)}
      bind:active={list.active}
      bind:this={grid}
    >
      {#snippet cells(row)}
        {#if row.kind === 'session'}
          <SessionCells {row} {list} />
        {:else}
          <GroupCells {row} {list} />
        {/if}
      {/snippet}
    </RowGrid>
    {#if glance}
      {const session = $derived('session' in glance ? glance.session : glance.sessions[0])}
      {#if session}<Glance {session} />{/if}
    {/if}
  </div>
{:else}
  <div class="none stack">
    <p>No session passes the filters.</p>
    <div class="cluster">
      <button class="btn" onclick={() => list.clearFilters()}>Clear filters</button>
      {#if list.choices.text.trim()}
        <button class="btn" onclick={() => searchFor(app, list.choices.text)}>
          Search inside the sessions
        </button>
      {/if}
    </div>
  </div>
{/if}

<style>
  .top {
    gap: 8px;
    padding: 10px var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .heading {
    gap: 4px 12px;
    align-items: baseline;
  }

  .end {
    align-self: center;
    margin-left: auto;
  }

  .body {
    display: flex;
    flex: 1;
    min-height: 240px;
    padding-left: 6px;
  }

  .none {
    align-items: center;
    margin: auto;
  }

  @media (max-width: 1100px) {
    .body {
      flex-direction: column;
      padding-left: 0;
    }
  }
</style>
