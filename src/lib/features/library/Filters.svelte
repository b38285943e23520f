<script lang="ts">
  import { SORTS } from '$lib/core/library/listing';
  import { groupBy } from '$lib/core/model/groups';
  import { useApp } from '$lib/state/app.svelte';
  import type { LibraryList } from './list.svelte';

  interface Props {
    list: LibraryList;
    onchange: () => void;
    ondown: () => void;
    onenter: () => void;
  }

  const { list, onchange, ondown, onenter }: Props = $props();
  const app = useApp();
  const { settings } = app;
  const choices = $derived(list.choices);
  let field: HTMLInputElement | undefined;

  const agents = $derived([...groupBy(list.all, ({ session }) => session.agent).keys()].sort());
  const projects = $derived.by(() => {
    const all = [...groupBy(list.all, ({ home }) => home.project.key).values()].flatMap(
      ([first]) => first?.home.project ?? [],
    );
    const named = groupBy(all, ({ name }) => name);
    return all
      .map(({ key, name, path }) => ({
        key,
        label: named.get(name)?.length === 1 ? name : `${name} (${path})`,
      }))
      .sort((a, b) => a.label.localeCompare(b.label));
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') ondown();
    else if (event.key === 'Enter' && choices.text.trim()) onenter();
    else return;
    event.preventDefault();
  }

  $effect(() =>
    app.commands.add([
      {
        id: 'library.filter',
        title: 'Filter the library',
        keys: ['/'],
        run: () => field?.select(),
      },
    ]),
  );
</script>

<div class="cluster no-print" oninput={onchange}>
  <input
    class="input text"
    type="search"
    placeholder="Filter by name, branch or id"
    aria-label="Filter by name, branch or id"
    autocomplete="off"
    spellcheck="false"
    bind:value={choices.text}
    bind:this={field}
    {onkeydown}
  />
  <div class="choices cluster">
    <select class="input" aria-label="Agent" bind:value={choices.agent}>
      <option value={undefined}>All agents</option>
      {#each agents as agent (agent)}<option value={agent}>{agent}</option>{/each}
    </select>
    <select class="input" aria-label="Project" bind:value={choices.project}>
      <option value={undefined}>All projects</option>
      {#each projects as { key, label } (key)}<option value={key}>{label}</option>{/each}
    </select>
    <select class="input" aria-label="Date" bind:value={choices.period}>
      <option value={undefined}>Any time</option>
      <option value={1}>Last 24 hours</option>
      <option value={7}>Last 7 days</option>
      <option value={30}>Last 30 days</option>
      <option value="dates">Between…</option>
    </select>
    {#if choices.period === 'dates'}
      <input class="input" type="date" aria-label="First day" bind:value={choices.firstDay} />
      <input class="input" type="date" aria-label="Last day" bind:value={choices.lastDay} />
    {/if}
    <button
      class="btn"
      aria-pressed={choices.starred}
      onclick={() => {
        choices.starred = !choices.starred;
        onchange();
      }}
    >
      Starred
    </button>
    <select
      class="input sort"
      aria-label="Sort"
      bind:value={
        () => settings.values.librarySort,
        (sort) => app.attempt(() => settings.set('librarySort', sort))
      }
    >
      {#each SORTS as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
    <button
      class="btn"
      aria-pressed={settings.values.libraryGroups}
      onclick={() =>
        app.attempt(() => settings.set('libraryGroups', !settings.values.libraryGroups))}
    >
      By project
    </button>
  </div>
</div>

<style>
  .text {
    flex: 0 1 280px;
  }

  .choices {
    flex: 1 1 auto;
    gap: 6px;
  }

  select {
    max-width: 150px;
    padding: 0 4px;
  }

  .sort {
    margin-left: auto;
  }

  @media (max-width: 760px) {
    .text {
      flex: 1 1 100%;
    }

    select {
      flex: 1 1 30%;
      max-width: none;
    }
  }
</style>
