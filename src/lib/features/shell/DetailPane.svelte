<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { MarkedNode } from '$lib/core/annotations/apply';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Lazy from '$lib/ui/Lazy.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { captionOf } from './caption';
  import Slot from './Slot.svelte';

  const { session, node }: SessionProps & { node: MarkedNode } = $props();
  const app = useApp();

  const tabs = $derived(app.features.paneTabs.filter(({ when }) => !when || when(node, session)));
  const tab = $derived.by(() => {
    const wanted = session.tab ?? (node.mark?.added ? 'notes' : undefined);
    return tabs.find(({ id }) => id === wanted) ?? tabs[0];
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
</script>

<section id="detail" aria-label="Detail" tabindex="-1">
  <div class="head">
    <div class="line">
      <p class="muted small truncate">{captionOf(node)}</p>
      <Slot name="paneActions" {session} />
      <CommandButton command="pane.close" class="btn quiet icon small">
        <X size={15} />
      </CommandButton>
    </div>
    <h2 title={node.label}>{node.parent === null ? session.title : node.label}</h2>
    {#if !node.members}
      <Segmented
        label="Detail"
        controls="detail-panel"
        options={tabs.map(({ id, title }) => ({ value: id, label: title, testid: `tab-${id}` }))}
        value={tab?.id}
        onchange={(id) => (session.tab = id)}
      />
    {/if}
  </div>
  {#if node.members}
    <div class="panel">
      {#each node.members as id (id)}
        {const step = $derived(session.byId.get(id))}
        <button class="btn quiet step" onclick={() => session.goTo(id)}>
          {step?.number} <span class="truncate">{step?.label}</span>
        </button>
      {/each}
    </div>
  {:else if tab}
    <div class="panel" id="detail-panel" role="tabpanel" aria-label={tab.title} tabindex="0">
      <Lazy load={tab.component} props={tabProps} />
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
    outline-offset: -2px;
    background: var(--surface);
  }

  .head {
    padding: 8px var(--gutter) 8px;
  }

  .line {
    display: flex;
    align-items: center;
    gap: 2px;
    margin-right: -6px;
  }

  .line p {
    flex: 1;
  }

  h2 {
    display: -webkit-box;
    margin-bottom: 10px;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .panel {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 4px var(--gutter) 14px;
    overflow: auto;
    outline-offset: -2px;
  }

  .step {
    justify-content: start;
  }

  .step span {
    color: var(--text);
  }
</style>
