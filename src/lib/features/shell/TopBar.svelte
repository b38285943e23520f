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

  const keepInView = (tab: HTMLElement): void => tab.scrollIntoView({ block: 'nearest' });
</script>

<header class="no-print">
  <a class="brand" href="#/">Coppice</a>
  <nav aria-label="Pages and open sessions">
    {#each links as { id, title } (id)}
      <div class={['tab fixed', { on: id === page }]}>
        <a href={hrefOf({ page: id })} aria-current={id === page ? 'page' : undefined}>{title}</a>
      </div>
    {/each}
    {#each workspace.tabs.entries as entry (entry.id)}
      {const on = $derived(entry.id === app.session?.id)}
      <div class={['tab session', { on }]} {@attach on && keepInView}>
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
      aria-label="Search or go to 7 fork"
      onclick={() => app.commands.run('palette.open')}
    >
      <Search size={14} />
      <span class="words">Search or go to 7 fork</span>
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
    align-items: center;
    gap: 0 14px;
    min-height: 45px;
    padding: 0 8px 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .brand {
    font-size: var(--text-large);
    font-weight: 700;
    letter-spacing: -0.01em;
    text-decoration: none;
  }

  nav {
    display: flex;
    flex: 1;
    gap: 2px;
    overflow-x: auto;
    scrollbar-width: none;
  }

  .tab {
    display: flex;
    align-items: center;
    border-radius: var(--radius);
    color: var(--muted);
  }

  .fixed {
    flex: none;
  }

  .session {
    min-width: 110px;
    max-width: 300px;
    padding-right: 3px;
  }

  .tab:hover {
    background: var(--hover);
  }

  .tab.on {
    flex-shrink: 0;
    background: var(--sunken);
    color: var(--text);
    font-weight: 600;
  }

  .tab a {
    flex: 1;
    padding: 0 11px;
    border-radius: var(--radius);
    outline-offset: -2px;
    color: inherit;
    line-height: var(--control);
    text-decoration: none;
  }

  .session a {
    padding-right: 2px;
  }

  .tab button {
    outline-offset: -2px;
  }

  @media (hover: hover) {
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
    margin-right: 18px;
  }

  /* The tabs need the room more. */
  @media (max-width: 1100px) {
    .words {
      display: none;
    }
  }

  @media (max-width: 760px) {
    header {
      flex-wrap: wrap;
    }

    .tools {
      height: 44px;
    }

    nav:has(.tab) {
      flex-basis: 100%;
      order: 1;
      margin: 0 0 6px -4px;
    }

    .session {
      max-width: 200px;
    }
  }
</style>
