<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { untrack } from 'svelte';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Lazy, { drawn } from '$lib/ui/Lazy.svelte';
  import DetailPane from './DetailPane.svelte';
  import { focusPane, focusTree } from './focus';
  import SessionHeader from './SessionHeader.svelte';
  import Toolbar from './Toolbar.svelte';

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (the screen is made anew for each session)
  const { session } = props;
  const app = useApp();

  const view = $derived(app.features.views.find(({ id }) => id === app.view));
  const nothingMatches = $derived(session.filtering && session.rows.length < 2);
  const covered = $derived(session.paneWide);

  // Focuses the tree, or the pane where that covers it, unless a field or a dialog has the focus.
  $effect(() => {
    const focusSide = covered ? focusPane : focusTree;
    if (!document.activeElement?.closest('input, textarea, dialog')) void focusSide();
  });

  /** The Map pans and does not scroll, so it keeps its own place. */
  const SCROLLING_TREE = '[role=tree]:not([data-pans])';

  function rememberScroll({ target }: Event): void {
    if (view && target instanceof HTMLElement && target.matches(SCROLLING_TREE))
      session.scrolls[view.id] = { top: target.scrollTop, selected: session.selected?.id };
  }

  /** Restores a view's scroll position, unless the selection has changed since the user left it. */
  function restoreScroll(box: HTMLElement): void {
    const left = session.scrolls[view?.id ?? ''];
    if (left && left.selected === untrack(() => session.selected?.id))
      void drawn().then(() => box.querySelector(SCROLLING_TREE)?.scrollTo({ top: left.top }));
  }

  // The visible view scrolls with the selection, so its saved position stays valid for the new one.
  let isOpening = true;
  $effect(() => {
    const selected = session.selected?.id;
    const left = session.scrolls[untrack(() => view?.id) ?? ''];
    if (left && !isOpening) left.selected = selected;
    isOpening = false;
  });
</script>

<div class={['top', { covered }]}><SessionHeader {session} /></div>
<PaneGroup direction="horizontal" autoSaveId="session" class={['panes', { covered }]}>
  <Pane order={1} minSize={25} class="work" inert={covered}>
    <Toolbar {session} />
    <div class="view" id="view" onscrollcapture={rememberScroll} {@attach restoreScroll}>
      {#if view}<Lazy load={view.component} props={{ session }} />{/if}
      {#if nothingMatches}
        <div class="none stack" role="status">
          <p>Nothing in this session passes the filters.</p>
          <button class="btn" onclick={() => session.clearFilters()}>Clear filters</button>
        </div>
      {/if}
    </div>
  </Pane>
  {#if session.paneOpen}
    <PaneResizer class="resizer no-print" aria-label="Width of the pane" hidden={covered} />
    <Pane order={2} defaultSize={45} minSize={28} class="side no-print">
      <DetailPane {session} />
    </Pane>
  {/if}
</PaneGroup>

<style>
  :global(.panes) {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  :global(.panes > .work) {
    display: flex;
    flex-direction: column;
  }

  /* The tree stays laid out under the pane, so that it is found as it was left. */
  :global(.panes.covered > .work) {
    visibility: hidden;
  }

  :global(.panes.covered > .side) {
    position: absolute;
    inset: 0;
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

  /* On a phone the reader needs the header's room. The title stays for screen readers. */
  @media (max-width: 760px), (max-height: 480px) {
    .top.covered {
      height: 0;
      overflow: clip;
    }

    .top.covered :global(button) {
      visibility: hidden;
    }
  }
</style>
