<script lang="ts">
  import { untrack } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';
  import { plural } from '$lib/core/text/format';
  import { prepareSearch } from '$lib/platform/search-client';
  import { useApp } from '$lib/state/app.svelte';
  import { found } from '$lib/state/found.svelte';
  import RowGrid from '$lib/ui/RowGrid.svelte';
  import Chips from './Chips.svelte';
  import { finder } from './finder.svelte';
  import { resultsMarkdown } from './markdown';
  import { openHit } from './open-hit';
  import ResultCells from './ResultCells.svelte';
  import { results, type ResultRow } from './results.svelte';
  import Syntax from './Syntax.svelte';

  const app = useApp();
  let field: HTMLInputElement | undefined;
  let grid: RowGrid<ResultRow> | undefined = $state();

  const groups = $derived(results.groups.filter(({ session }) => app.library.find(session)));
  const rows = $derived(groups.flatMap((group) => group.rows));

  const tally = $derived.by(() => {
    const hits = groups.reduce((sum, { count }) => sum + count, 0);
    return hits ? `${plural(hits, 'hit')} in ${plural(groups.length, 'session')}` : 'No hits';
  });
  const status = $derived(
    {
      idle: 'Prompts, replies, commands, paths, tool output and your notes. Your query is not stored.',
      talk: `${tally} so far. Searching conversations…`,
      work: `${tally} so far. Searching tool calls and output…`,
      done: `${tally}.`,
      stopped: `${tally} before the search was stopped.`,
    }[results.state],
  );

  const run = (): void => void results.run(found.query, app.library.sessions);

  function open(row: ResultRow): void {
    const { session } = row;
    const hit =
      row.kind === 'hit' ? row.hit : groups.find((group) => group.session === session)?.hits[0];
    finder.close();
    if (row.kind === 'more') void app.attempt(() => results.showAll(session));
    else if (hit) void openHit(app, session, hit, { terms: results.terms });
  }

  const attributes = (row: ResultRow): HTMLAttributes<HTMLDivElement> => ({
    'data-testid': `search-${row.kind}`,
    'data-part': row.kind === 'hit' ? row.hit.part : undefined,
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
    event.preventDefault();
    if (event.key === 'Enter' && results.state === 'stopped') return run();
    results.active = rows[1]?.key;
    grid?.focus();
  }

  async function copy(): Promise<void> {
    const sessions = groups.map(({ session }) => session);
    await app.copy(resultsMarkdown(results.query, sessions), 'the results');
  }

  // Again when the library changes, as after Redact. A running search ends first, or one in a library
  // that keeps changing would never end.
  $effect(() => {
    const { query } = found;
    const isStale =
      !app.importer.isBusy && !results.isRunning && results.basis !== app.library.sessions;
    untrack(() => {
      if (query !== results.query || isStale) run();
    });
  });

  $effect(() =>
    untrack(() => {
      prepareSearch();
      if (results.active && grid) grid.focus();
      else field?.focus();
      const select = (): void => field?.select();
      const keys = ['/', 'Mod+F', 'Mod+Shift+F'];
      return app.commands.add([
        { id: 'search.edit', title: 'Edit the query', group: 'Search', keys, run: select },
      ]);
    }),
  );
</script>

<div class="search">
  <div class="top stack">
    <h1>Search</h1>
    <input
      class="input"
      type="search"
      placeholder="Search all sessions"
      aria-label="Search all sessions"
      aria-describedby="search-status"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      data-testid="search-input"
      bind:value={found.query}
      bind:this={field}
      {onkeydown}
    />
    <Chips bind:query={found.query} onchange={() => field?.focus()} />
    <div class="status">
      <p
        id="search-status"
        class={results.problem ? 'danger' : 'muted'}
        role="status"
        aria-busy={results.isRunning}
        data-testid="search-status"
        data-state={results.state}
      >
        {results.problem || status}
      </p>
      {#if results.isRunning}
        {#if results.left}<span class="muted wide-only">
            {plural(results.left, 'session')} to go
          </span>{/if}
        <button class="btn small" onclick={() => results.stop()}>Stop</button>
      {:else if results.state === 'stopped'}
        <button class="btn small" onclick={run}>Search again</button>
      {/if}
      {#if groups.length && !results.isRunning}
        <button class="btn small" onclick={() => app.attempt(copy)}>Copy as Markdown</button>
      {/if}
    </div>
  </div>
  {#if rows.length}
    <RowGrid
      label="Hits"
      {rows}
      {attributes}
      onopen={open}
      bind:active={results.active}
      bind:place={results.place}
      bind:this={grid}
    >
      {#snippet cells(row)}<ResultCells {row} />{/snippet}
    </RowGrid>
  {:else if !results.isRunning}
    <Syntax />
  {/if}
</div>

<style>
  .search {
    display: flex;
    flex: 1;
    flex-direction: column;
    width: 100%;
    max-width: 1080px;
    min-height: 300px;
    margin: 0 auto;
    padding: 0 calc(var(--gutter) - 10px);
  }

  .top {
    gap: 8px;
    padding: 14px 10px 4px;
  }

  input {
    height: 38px;
    font-size: var(--text-large);
  }

  .status {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 24px;
    font-variant-numeric: tabular-nums;
  }

  p {
    flex: 1;
  }
</style>
