<script lang="ts">
  import { untrack } from 'svelte';
  import { formatWhen } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import Lazy, { drawn, preload } from '$lib/ui/Lazy.svelte';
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

  /** Workers and the session screen are started this long after the first screen is drawn. */
  const IDLE_AFTER_MS = 150;
  /** A session's worker goes on for a while after its tree is drawn, and needs the processor more. */
  const IDLE_AFTER_SESSION_MS = 1500;

  function fetchSessionScreen(): Promise<unknown> {
    const { views, slots, paneTabs } = app.features;
    const view = views.find(({ id }) => id === app.settings.values.view) ?? views[0];
    const inSlots = (names: RegExp): (() => Promise<{ default: unknown }>)[] =>
      slots.flatMap(({ slot, component }) => (names.test(slot) ? component : []));
    const reader = paneTabs.find(({ id }) => id === 'transcript');
    // The header and the tree are drawn in one task. The rest is only fetched, and follows them.
    const later = [reader?.component, reader?.tools, ...inSlots(/^(view|pane)/)];
    return Promise.allSettled([
      preload([loadSessionScreen, view?.component, ...inSlots(/^session/)]),
      ...later.map((load) => load?.()),
    ]);
  }

  app.importer.waitFor(async () => {
    if (!app.session) return;
    await Promise.all([fetchSessionScreen(), app.prices.load()]);
    await drawn();
  });

  let isWarm = false;
  function warmUp(): void {
    if (isWarm) return;
    isWarm = true;
    void fetchSessionScreen();
    for (const start of app.features.warmUps) start().catch(() => {});
    void app.prices.load();
    // The first date that a page writes takes it some 10 ms, to load the locale.
    formatWhen(Date.now(), 'day');
  }

  $effect(() => {
    if (app.importer.status === 'working') untrack(warmUp);
    else if (!page) void untrack(fetchSessionScreen);
  });

  void app.workspace.settled
    .then(drawn)
    .then(() => setTimeout(warmUp, app.session ? IDLE_AFTER_SESSION_MS : IDLE_AFTER_MS));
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
