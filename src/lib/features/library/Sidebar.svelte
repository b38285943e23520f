<script lang="ts">
  import type { Facet } from '$lib/core/library/listing';
  import { narrow } from '$lib/ui/narrow';
  import type { LibraryList } from './list.svelte';

  const { list }: { list: LibraryList } = $props();

  const FIRST_PROJECTS = 8;
  let showsAll = $state(false);

  const sections = $derived([
    { id: 'all', title: 'All sessions', href: '#/library', count: list.passing.length },
    {
      id: 'unfinished',
      title: 'Unfinished',
      href: '#/library?show=unfinished',
      count: list.unfinished.length,
    },
    {
      id: 'picks',
      title: narrow.current ? 'Starred' : 'Starred and picked',
      href: '#/picks',
      count: list.picked.reduce((sum, { marks }) => sum + marks.length, 0),
    },
  ]);

  const projects = $derived(
    list.projects.filter(({ key }, at) => showsAll || at < FIRST_PROJECTS || key === list.project),
  );
</script>

{#snippet menu(filter: 'project' | 'agent', title: string, facets: Facet[])}
  <select
    class="input"
    aria-label={title}
    bind:value={() => list[filter], (key) => list.choose({ [filter]: key })}
  >
    <option value={undefined}>All {filter}s</option>
    {#each facets as { key, name } (key)}<option value={key}>{name}</option>{/each}
  </select>
{/snippet}

{#snippet group(filter: 'project' | 'agent', title: string, facets: Facet[])}
  <div role="group" aria-label={title}>
    <p class="muted small">{title}</p>
    {#each facets as { key, name, path, count } (key)}
      {const on = $derived(key === list[filter])}
      <button
        class={['item', { on }]}
        aria-pressed={on}
        title={path}
        onclick={() => list.choose({ [filter]: on ? undefined : key })}
      >
        <bdi class="truncate">{name}</bdi>
        <span class="count">{count.toLocaleString('en')}</span>
      </button>
    {/each}
    {#if filter === 'project' && list.projects.length > FIRST_PROJECTS}
      <button class="item muted" onclick={() => (showsAll = !showsAll)}>
        {showsAll ? 'Fewer projects' : `All ${list.projects.length} projects…`}
      </button>
    {/if}
  </div>
{/snippet}

<nav aria-label="Lists">
  {#each sections as { id, title, href, count } (id)}
    {const on = $derived(id === list.section)}
    <a
      class={['item', { on }]}
      {href}
      aria-current={on ? 'page' : undefined}
      onclick={() => list.choose({})}
    >
      {title} <span class="count">{count.toLocaleString('en')}</span>
    </a>
  {/each}
</nav>
{#if narrow.current}
  <div class="menus">
    {@render menu('project', 'Project', list.projects)}
    {@render menu('agent', 'Agent', list.agents)}
  </div>
{:else}
  {@render group('project', 'Projects', projects)}
  {@render group('agent', 'Agents', list.agents)}
{/if}

<style>
  p {
    padding: 0 8px 4px;
  }

  .item {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    width: 100%;
    height: 28px;
    padding: 0 8px;
    border: none;
    border-radius: var(--radius);
    outline-offset: -2px;
    background: none;
    text-decoration: none;
    white-space: nowrap;
    cursor: pointer;
  }

  a {
    color: inherit;
  }

  .item:hover {
    background: var(--hover);
  }

  .item.on {
    background: var(--sunken);
    font-weight: 600;
  }

  button.item.on {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .count {
    color: var(--muted);
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    font-weight: 400;
  }

  @media (max-width: 760px) {
    nav,
    .menus {
      display: flex;
      gap: 6px;
    }

    .item {
      flex: auto;
      justify-content: center;
      gap: 5px;
      width: auto;
      height: 32px;
    }

    select {
      flex: 1;
      width: 0;
      padding: 0 4px;
    }
  }
</style>
