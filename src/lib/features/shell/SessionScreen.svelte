<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { MediaQuery } from 'svelte/reactivity';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Lazy from '$lib/ui/Lazy.svelte';
  import DetailPane from './DetailPane.svelte';
  import SessionHeader from './SessionHeader.svelte';
  import Slot from './Slot.svelte';
  import Toolbar from './Toolbar.svelte';

  const { session }: SessionProps = $props();
  const app = useApp();
  const narrow = new MediaQuery('max-width: 760px');

  const view = $derived(app.features.views.find(({ id }) => id === app.view));
  // A list, so that the pane never sees its node turn undefined on the way out.
  const shown = $derived(session.paneOpen && session.selected ? [session.selected] : []);
  const nothingMatches = $derived(session.filtering && session.rows.length < 2);
</script>

<PaneGroup direction="horizontal" autoSaveId="detail" class="panes">
  <Pane order={1} minSize={30} class="work">
    <div class="top">
      <SessionHeader {session} />
      <Slot name="strip" {session} />
      <Toolbar {session} />
    </div>
    <div class="view" id="view">
      {#if view}<Lazy load={view.component} props={{ session }} />{/if}
      {#if nothingMatches}
        <div class="none stack" role="status">
          <p>Nothing in this session passes the filters.</p>
          <button class="btn" onclick={() => session.clearFilters()}>Clear filters</button>
        </div>
      {/if}
    </div>
  </Pane>
  {#if !narrow.current}
    {#each shown as node, index (index)}
      <PaneResizer class="resizer no-print" aria-label="Width of the detail pane" />
      <Pane order={2} defaultSize={31} minSize={22} class="no-print">
        <DetailPane {session} {node} />
      </Pane>
    {/each}
  {/if}
</PaneGroup>

{#if narrow.current}
  {#each shown as node, index (index)}
    <div class="sheet no-print"><DetailPane {session} {node} /></div>
  {/each}
{/if}

<style>
  :global(.panes) {
    flex: 1;
    min-height: 0;
  }

  :global(.panes > .work) {
    display: flex;
    flex-direction: column;
  }

  :global(.panes > .resizer) {
    position: relative;
    z-index: 2;
    width: 1px;
    background: var(--line);
  }

  :global(.panes > .resizer::after) {
    content: '';
    position: absolute;
    inset: 0 -4px;
  }

  :global(.panes > .resizer:is(:hover, [data-active])) {
    background: var(--accent);
  }

  .top {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 10px var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .view {
    position: relative;
    isolation: isolate;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }

  .none {
    position: absolute;
    z-index: 10;
    inset: 0;
    align-items: center;
    justify-content: center;
    background: var(--canvas);
  }

  .sheet {
    position: fixed;
    z-index: 10;
    inset: 22dvh 0 0;
    overflow: hidden;
    border-top: 1px solid var(--line-strong);
    border-radius: var(--radius-large) var(--radius-large) 0 0;
    box-shadow: var(--shadow-high);
  }
</style>
