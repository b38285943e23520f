<!-- What is listed and for which period, and what can be done with the list. -->
<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import X from '@lucide/svelte/icons/x';
  import { sortNamed, SORTS } from '$lib/core/library/listing';
  import { dayStart, PERIODS, type PeriodName } from '$lib/core/library/periods';
  import { useApp } from '$lib/state/app.svelte';
  import { copyStandUp } from './actions';
  import type { LibraryList } from './list.svelte';

  interface Props {
    list: LibraryList;
    ondown: () => void;
    onenter: () => void;
  }

  const { list, ondown, onenter }: Props = $props();
  const app = useApp();
  const { settings } = app;
  let field: HTMLInputElement | undefined;

  const TITLES = { all: 'Library', unfinished: 'Unfinished', picks: 'Starred and picked' };

  const named = $derived(typeof list.period === 'string' ? list.period : undefined);
  const sort = $derived(sortNamed(settings.values.librarySort));
  const chips = $derived([
    { filter: 'project', name: list.projects.find(({ key }) => key === list.project)?.name },
    { filter: 'agent', name: list.agent },
  ]);

  // Swedish dates are ISO dates, in local time. Without a zone, a date with a time is read as local.
  const dateOf = (time?: number): string =>
    time === undefined ? '' : new Date(time).toLocaleDateString('sv');
  const startOf = (date: string, days: number): number | undefined =>
    date ? dayStart(Date.parse(`${date}T12:00`), days) : undefined;

  function setDay(end: 'from' | 'until', input: HTMLInputElement): void {
    // The field reports a year at each of its digits, and "0002" is not meant.
    if (input.validity.valid)
      list.choose({
        period: { ...list.range, [end]: startOf(input.value, end === 'until' ? 1 : 0) },
      });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') ondown();
    else if (event.key === 'Enter' && list.text) onenter();
    else return;
    event.preventDefault();
  }

  $effect(() =>
    app.commands.add([
      {
        id: 'library.filter',
        title: 'Filter the library',
        group: 'Filter',
        keys: ['/'],
        run: () => field?.select(),
      },
      {
        id: 'library.stand-up',
        title: 'Copy this period as Markdown',
        when: () => list.section !== 'picks' && list.rows.length,
        run: copyStandUp,
      },
    ]),
  );
</script>

<div class="cluster">
  <h1 class={{ 'sr-only': list.section === 'all' }}>{TITLES[list.section]}</h1>
  {#if list.section !== 'picks'}
    <div class={['choice', 'period', { muted: list.section !== 'all' }]}>
      <span aria-hidden="true">{named ? PERIODS[named].title : 'Between'}</span>
      <ChevronDown size={16} />
      <select
        aria-label="Period"
        bind:value={
          () => named ?? 'days',
          (value) => list.choose({ period: value === 'days' ? list.range : (value as PeriodName) })
        }
      >
        {#each Object.entries(PERIODS) as [name, { title }] (name)}
          <option value={name}>{title}</option>
        {/each}
        <option value="days">Between…</option>
      </select>
    </div>
    {#if !named}
      {const { from, until } = $derived(list.range)}
      {#each [['from', 'First day', from], ['until', 'Last day', until && until - 1]] as const as [end, label, time] (end)}
        <input
          class="input"
          type="date"
          min="1970-01-01"
          max="9999-12-31"
          aria-label={label}
          value={dateOf(time)}
          onchange={({ currentTarget }) => setDay(end, currentTarget)}
        />
      {/each}
    {/if}
  {/if}
  {#each chips as { filter, name } (filter)}
    {#if name}
      <button
        class="btn chip on wide-only"
        aria-label="{name}: remove this filter"
        onclick={() => list.choose({ [filter]: undefined })}
      >
        <bdi class="truncate">{name}</bdi><X size={12} />
      </button>
    {/if}
  {/each}
  <div class="tools no-print">
    <input
      class="input"
      type="search"
      placeholder="Filter"
      aria-label="Filter by name, branch or id"
      autocomplete="off"
      spellcheck="false"
      bind:value={() => list.place.text, (text) => list.choose({ text })}
      bind:this={field}
      {onkeydown}
    />
    {#if list.section !== 'picks'}
      <div class="choice btn icon" title="Sort: {sort.label}">
        <ArrowUpDown size={14} />
        <select
          aria-label="Sort"
          bind:value={() => sort.id, (id) => app.attempt(() => settings.set('librarySort', id))}
        >
          {#each SORTS as { id, label } (id)}<option value={id}>{label}</option>{/each}
        </select>
      </div>
      <button
        class="btn"
        title="The sessions on show, for a stand-up"
        disabled={!list.rows.length}
        onclick={() => app.commands.run('library.stand-up')}
      >
        Copy as Markdown
      </button>
    {/if}
  </div>
</div>

<style>
  /* The browser's own menu lies unseen over a label, so it works with any keyboard or finger. */
  .choice {
    position: relative;
  }

  .choice:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }

  select {
    position: absolute;
    inset: 0;
    width: 100%;
    background: var(--surface);
    color: var(--text);
    font: var(--text-base) var(--font);
    opacity: 0;
    cursor: pointer;
  }

  .period {
    display: flex;
    align-items: center;
    gap: 4px;
    height: var(--control);
    border-radius: var(--radius);
    font-size: var(--text-title);
    font-weight: 650;
    letter-spacing: -0.01em;
  }

  .period.muted {
    font-weight: 450;
  }

  .chip {
    max-width: 180px;
  }

  .tools {
    display: flex;
    gap: 6px;
    margin-left: auto;
  }

  [type='search'] {
    width: 200px;
  }

  @media (max-width: 760px) {
    [type='date'] {
      flex: 1 1 40%;
    }

    .period:has(+ [type='date']),
    .tools {
      flex: 1 1 100%;
    }

    [type='search'] {
      flex: 1;
      width: 0;
    }
  }
</style>
