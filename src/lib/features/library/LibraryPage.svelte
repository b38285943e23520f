<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import { nextTask } from '$lib/platform/tasks';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { narrow } from '$lib/ui/narrow';
  import Heading from './Heading.svelte';
  import { listOf } from './list.svelte';
  import Overview from './Overview.svelte';
  import Picks from './Picks.svelte';
  import Safekeeping from './Safekeeping.svelte';
  import Sessions from './Sessions.svelte';
  import Sidebar from './Sidebar.svelte';

  const app = useApp();
  const list = listOf(app);
  let scroller: HTMLElement | undefined = $state();
  let sessions: Sessions | undefined = $state();
  let margin = $state(0);
  const prepared = list.prepare();
  // The other sessions are priced afterwards, so that choosing a longer period is quick too.
  void prepared.then(nextTask).then(() => app.prices.priceAhead(app.library.sessions));

  function openFirst(): void {
    const id = list.section === 'picks' ? list.picked[0]?.session.id : list.rows[0]?.key;
    if (id) void app.workspace.open(id);
  }

  $effect(() => {
    list.now = Date.now();
    const clock = setInterval(() => (list.now = Date.now()), 30_000);
    return () => clearInterval(clock);
  });

  $effect(() => {
    if (!list.place.top) scroller?.scrollTo(0, 0);
  });

  // Drops a filter whose sessions were all deleted, or a later import would switch it on again.
  $effect(() => {
    Object.assign(list.place, { project: list.project, agent: list.agent });
  });
</script>

<!-- Waits for the prices, since costs that appeared later would shift the rows. -->
{#await prepared then}
  <div class="library">
    {#if !narrow.current}
      <div class="side no-print">
        <Sidebar {list} />
        <div class="foot stack">
          <CommandButton command="live.connect" />
          <Safekeeping now={list.now} />
        </div>
      </div>
    {/if}
    <div class="scroller" bind:this={scroller}>
      <div class="column">
        <div class="top stack" bind:offsetHeight={margin}>
          {#if narrow.current}<Sidebar {list} />{/if}
          <Heading {list} ondown={() => sessions?.focus()} onenter={openFirst} />
          {#if list.section === 'all' && list.rows.length}<Overview {list} />{/if}
          {#if narrow.current && list.section === 'all'}<Safekeeping now={list.now} />{/if}
          <p class="sr-only" role="status">
            {list.section === 'picks' ? '' : plural(list.rows.length, 'session')}
          </p>
        </div>
        {#if list.section === 'picks'}
          <Picks {list} />
        {:else if scroller && margin}
          <Sessions {list} within={{ scroller, margin }} bind:this={sessions} />
        {/if}
      </div>
    </div>
  </div>
{/await}

<style>
  .library {
    /* The room at the left of the rows for a tick and a star. */
    --handles: 32px;

    display: flex;
    flex: 1;
    min-height: 0;
  }

  .side {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 20px;
    width: 224px;
    padding: 14px 8px;
    overflow: hidden auto;
    border-right: 1px solid var(--line);
    background: var(--canvas);
  }

  .foot {
    margin-top: auto;
    padding: 0 8px;
  }

  .scroller {
    position: relative;
    flex: 1;
    min-width: 0;
    overflow: hidden auto;
    overflow-anchor: none;
  }

  .column {
    max-width: 1160px;
    margin: 0 auto;
    padding: 0 24px 12px 4px;
  }

  .top {
    padding: 14px 8px 6px var(--handles);
  }

  .library :global(.link) {
    padding: 0;
    border: none;
    background: none;
    color: var(--accent);
    text-align: left;
    text-decoration: underline;
    cursor: pointer;
  }

  @media (max-width: 760px) {
    .column {
      padding: 0 4px 12px;
    }

    .top {
      gap: 8px;
      padding: 8px 8px 0;
    }
  }
</style>
