<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import X from '@lucide/svelte/icons/x';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';
  import Keys from '$lib/ui/Keys.svelte';
  import Slot from './Slot.svelte';

  const { page }: { page: string | undefined } = $props();
  const app = useApp();
  const { workspace } = app;

  const links = $derived(
    app.features.pages.filter(({ nav }) => (typeof nav === 'function' ? nav(app) : nav)),
  );

  function follow(event: MouseEvent, id: string): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void workspace.open(id);
  }

  // In the next frame, since scrolling now would lay out the whole half-drawn session.
  const keepInView = (tab: HTMLElement): void =>
    void requestAnimationFrame(() => tab.scrollIntoView({ block: 'nearest' }));
</script>

<header class="no-print">
  <a class="brand" href="#/">Coppice</a>
  <nav class="pages" aria-label="Pages">
    {#each links as { id, title } (id)}
      <a href={hrefOf({ page: id })} aria-current={id === page ? 'page' : undefined}>{title}</a>
    {/each}
  </nav>
  <nav class="tabs" aria-label="Open sessions">
    {#each workspace.tabs.entries as entry (entry.id)}
      {const on = $derived(entry.id === app.session?.id)}
      <div class={['tab', { on }]} {@attach on && keepInView}>
        <a
          class="truncate"
          href={hrefOf({ session: entry.id })}
          title={entry.title}
          aria-current={on ? 'page' : undefined}
          onclick={(event) => follow(event, entry.id)}
        >
          {entry.title}
        </a>
        <button
          class="btn quiet icon small"
          aria-label="Close {entry.title}"
          onclick={() => workspace.closeTab(entry)}
        >
          <X size={13} />
        </button>
      </div>
    {/each}
  </nav>
  <div class="tools">
    <button
      class="btn search"
      aria-label="Search or go to"
      onclick={() => app.commands.run('palette.open')}
    >
      <Search size={14} />
      <span class="words">Search or go to</span>
      <span class="wide-only" aria-hidden="true"><Keys keys="Mod+K" /></span>
    </button>
    <Slot name="topBar" />
    <a
      class="btn quiet icon"
      href="#/settings"
      aria-label="Settings"
      title="Settings"
      aria-current={page === 'settings' ? 'page' : undefined}
    >
      <Settings size={16} />
    </a>
  </div>
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0 12px;
    min-height: var(--bar);
    padding: 0 8px 0 var(--gutter);
    /* Not a border, so that the open tab can cover it. */
    box-shadow: inset 0 -1px var(--line);
  }

  .brand {
    font-size: var(--text-large);
    font-weight: 700;
    letter-spacing: -0.01em;
    text-decoration: none;
  }

  .pages {
    display: flex;
    flex: none;
  }

  .pages a {
    padding: 0 8px;
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 500;
    line-height: var(--control);
    text-decoration: none;
  }

  .pages a:hover {
    background: var(--hover);
  }

  .pages a[aria-current] {
    color: var(--text);
    font-weight: 650;
  }

  .tabs {
    display: flex;
    flex: 1 1 0;
    align-self: end;
    gap: 4px;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: none;
  }

  .tab {
    display: flex;
    flex: 0 1 auto;
    align-items: center;
    min-width: 84px;
    max-width: 220px;
    height: calc(var(--control) + 4px);
    padding-right: 3px;
    border: 1px solid var(--line);
    border-radius: 8px 8px 0 0;
    background: var(--canvas);
    color: var(--muted);
  }

  .tab:hover {
    color: var(--text);
  }

  .tab.on {
    min-width: min(160px, 100%);
    border-color: var(--line-strong);
    border-bottom-color: var(--surface);
    background: var(--surface);
    color: var(--text);
    font-weight: 600;
  }

  .tab a {
    flex: 1;
    padding: 0 2px 0 11px;
    border-radius: var(--radius);
    outline-offset: -2px;
    color: inherit;
    line-height: var(--control);
    text-decoration: none;
  }

  .tab button {
    outline-offset: -2px;
  }

  @media (hover: hover) {
    /* The button lies over the end of the title, which needs the room when many tabs are open. */
    .tab:not(.on) button {
      margin-left: -20px;
      background: var(--canvas);
    }

    .tab:not(.on, :hover, :focus-within) button {
      opacity: 0;
    }
  }

  .tools {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-left: auto;
  }

  .search {
    padding: 0 7px;
    color: var(--muted);
    font-weight: 400;
  }

  .words {
    margin-right: 24px;
  }

  /* The tabs need the room more. */
  @media (max-width: 1100px) {
    .search span {
      display: none;
    }
  }

  @media (max-width: 600px) {
    header {
      flex-wrap: wrap;
      gap: 0 4px;
      padding-right: 4px;
    }

    .pages a {
      padding: 0 5px;
    }

    /* The search button leads to the same place. */
    .pages a[href='#/search'] {
      display: none;
    }

    .tools {
      gap: 4px;
      height: var(--bar);
    }

    .tabs {
      flex-basis: 100%;
      order: 1;
    }

    /* A lone tab would only repeat the title under it. */
    .tabs:has(.tab.on:only-child) {
      display: none;
    }
  }
</style>
