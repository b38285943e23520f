<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import Lazy, { drawn } from '$lib/ui/Lazy.svelte';
  import Toasts from '$lib/ui/Toasts.svelte';
  import { EarlyKeys } from './early-keys';
  import Slot from './Slot.svelte';
  import TopBar from './TopBar.svelte';

  const app = useApp();
  const loadSessionScreen = (): Promise<{ default: unknown }> => import('./SessionScreen.svelte');

  const page = $derived.by(() => {
    const { route } = app.router;
    if (!('page' in route)) return undefined;
    const named = (id: string): (typeof app.features.pages)[number] | undefined =>
      app.features.pages.find((page) => page.id === id);
    const wanted = named(route.page) ?? named('library');
    const empty = wanted?.id === 'library' && !app.library.sessions.length;
    return !wanted || empty ? named('welcome') : wanted;
  });
  // Never a session's own title: the browser's history would keep it beyond Redact and Erase.
  const title = $derived(app.session ? 'Session' : page?.id === 'welcome' ? '' : page?.title);

  $effect(() => {
    document.documentElement.dataset.theme = app.settings.values.theme;
  });

  const earlyKeys = new EarlyKeys(app);

  /** The session screen is preloaded after this delay, while the user is still looking for a file. */
  const IDLE_AFTER_MS = 400;

  function fetchSessionScreen(): Promise<unknown> {
    const { views, slots, paneTabs } = app.features;
    const view = views.find(({ id }) => id === app.settings.values.view) ?? views[0];
    const parts = slots.filter(({ slot }) => slot.startsWith('session'));
    const reader = paneTabs.find(({ id }) => id === 'transcript');
    return Promise.allSettled([
      loadSessionScreen(),
      ...[view, reader, ...parts].map((part) => part?.component()),
    ]);
  }

  app.importer.waitFor(async () => {
    if (!app.session) return;
    await Promise.all([fetchSessionScreen(), app.prices.load()]);
    await drawn();
  });

  $effect(() => {
    const isDue = !page || app.importer.status === 'working';
    const timer = setTimeout(fetchSessionScreen, isDue ? 0 : IDLE_AFTER_MS);
    return () => clearTimeout(timer);
  });
</script>

<svelte:head><title>{title ? `${title} · Coppice` : 'Coppice'}</title></svelte:head>
<svelte:window
  onkeydowncapture={(event) => earlyKeys.hold(event)}
  onkeydown={(event) => app.commands.handleKey(event)}
/>

<div class="shell" id="shell">
  <TopBar page={page?.id} />
  <main>
    <div class="banners no-print">
      {#if app.storageProblem}
        <p class="notice danger" role="alert">
          {app.storageProblem}
        </p>
      {/if}
      <Slot name="banner" />
    </div>
    {#if app.session}
      {#each [app.session] as session (session)}
        <Lazy load={loadSessionScreen} props={{ session }} />
      {/each}
    {:else if page}
      <div class="scroller">
        {#if app.ready}<Lazy load={page.component} />{/if}
      </div>
    {:else if app.workspace.problem}
      <div class="page stack">
        <h1>This session cannot be opened</h1>
        <p>{app.workspace.problem}</p>
        <a href="#/">Go to the library</a>
      </div>
    {:else}
      <p class="opening muted">Opening…</p>
    {/if}
  </main>
</div>

<Slot name="overlay" />
{#each app.dialogs.stack as { id, props, close } (close)}
  {const dialog = $derived(app.features.dialogs.find((dialog) => dialog.id === id))}
  {#if dialog}<Lazy load={dialog.component} props={{ ...props, onclose: close }} />{/if}
{/each}
<Toasts toasts={app.toasts} ondismiss={(toast) => app.dismiss(toast)} />

<style>
  .shell,
  main,
  .scroller {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .shell {
    height: 100dvh;
  }

  .scroller {
    position: relative;
    overflow: auto;
  }

  .banners > :global(*) {
    margin: 8px var(--gutter) 0;
  }

  .opening {
    margin: auto;
    animation: appear 0.2s 0.3s backwards;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }

  @media print {
    .shell,
    main,
    .scroller {
      display: block;
      height: auto;
      overflow: visible;
    }
  }
</style>
