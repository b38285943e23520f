<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
  import X from '@lucide/svelte/icons/x';
  import type { MarkedNode } from '$lib/core/annotations/apply';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Lazy from '$lib/ui/Lazy.svelte';
  import { narrow } from '$lib/ui/narrow';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { captionOf, nameOf } from './caption';
  import NodeMenu from './NodeMenu.svelte';
  import Slot from './Slot.svelte';

  const { session }: SessionProps = $props();
  const app = useApp();

  const node = $derived(session.selected ?? (session.nodes[0] as MarkedNode));
  const tabs = $derived(app.features.paneTabs.filter(({ when }) => !when || when(node, session)));
  const tab = $derived.by(() => {
    // A group of steps is not a node of the log, so it can only be read.
    if (node.members) return tabs[0];
    const wanted = session.tab ?? (node.mark?.added ? 'notes' : undefined);
    // Scrolling past a decision must not take the reader away.
    const leading = session.selectedByReading ? undefined : tabs.find(({ leads }) => leads);
    return tabs.find(({ id }) => id === wanted) ?? leading ?? tabs[0];
  });
  const logged = $derived(session.loggedNode(node));
  // Getters, so that a tab that reads only the session does not follow the node.
  const tabProps = {
    get session() {
      return session;
    },
    get node() {
      return logged;
    },
  };

  function choose(id: string): void {
    if (node.members) session.select(logged.id, { tab: id, stay: true });
    else session.tab = id;
  }
</script>

<section id="detail" aria-label="Detail">
  <div class="bar">
    {#if narrow.current}
      <CommandButton command="pane.close" class="btn quiet icon" aria-label="Back to the tree">
        <ChevronLeft size={18} />
      </CommandButton>
    {/if}
    <Segmented
      label="Detail"
      controls="detail-panel"
      options={tabs.map(({ id, title }) => ({ value: id, label: title, testid: `tab-${id}` }))}
      value={tab?.id}
      onchange={choose}
    />
    <div class="tools">
      {#if tab?.tools}<Lazy load={tab.tools} props={{ session }} />{/if}
      {#if !narrow.current}
        <CommandButton command="pane.wide" class="btn icon" aria-pressed={session.paneWide}>
          {#if session.paneWide}<Minimize size={14} />{:else}<Maximize size={14} />{/if}
        </CommandButton>
        {#if !session.paneWide}
          <CommandButton command="pane.close" class="btn quiet icon"><X size={15} /></CommandButton>
        {/if}
      {/if}
    </div>
  </div>
  <div class="node">
    <p class="muted">{nameOf(node)}</p>
    <h2 class="truncate" title={node.label}>{node.parent === null ? session.title : node.label}</h2>
    <span class="caption muted truncate">{captionOf(node)}</span>
    <Slot name="paneActions" {session} />
    <NodeMenu />
  </div>
  {#if tab}
    <div class="panel" id="detail-panel" role="tabpanel" aria-label={tab.title} tabindex="0">
      <Lazy load={tab.component} props={tabProps} />
    </div>
  {/if}
</section>

<style>
  section {
    /* The margin that centres a column of a comfortable width. */
    --side: max(calc(var(--gutter) + 4px), (100% - var(--measure)) / 2);

    display: flex;
    flex-direction: column;
    height: 100%;
    container: pane / inline-size;
    background: var(--surface);
  }

  .bar,
  .node,
  .tools {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
  }

  .bar {
    min-height: var(--bar);
    padding: 0 max(8px, var(--side) - 12px) 0 var(--side);
    border-bottom: 1px solid var(--line);
  }

  .bar > :global(.segmented) {
    flex: 0 1 auto;
    min-width: 0;
  }

  .tools {
    margin-left: auto;
  }

  .node {
    height: 30px;
    padding: 0 max(11px, var(--side) - 9px) 0 var(--side);
    border-bottom: 1px solid var(--line);
    font-size: var(--text-small);
    white-space: nowrap;
  }

  h2 {
    flex: 1;
    font-size: 12.5px;
    font-weight: 600;
  }

  .caption {
    max-width: 40%;
  }

  .panel {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 12px var(--side) 14px;
    overflow: auto;
    outline-offset: -2px;
  }

  @container pane (max-width: 500px) {
    .caption {
      display: none;
    }
  }

  @media (max-width: 760px) {
    section {
      --side: var(--gutter);
    }

    .bar {
      gap: 2px;
      padding-left: 2px;
    }
  }
</style>
