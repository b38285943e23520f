<!-- Opens a subagent's work or a side branch, with the way back to where it left. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { ROOT_ID } from '$lib/core/model/tree';
  import { useApp } from '$lib/state/app.svelte';
  import type { PaneProps } from '$lib/state/feature';
  import { sessionClient } from '$lib/state/workspace.svelte';
  import { nameOfLine } from './line-name';

  const { session, node }: PaneProps = $props();

  const app = useApp();
  /** How far below the top the link stands, so that what led to it can be read. */
  const LEAD_IN = 160;

  async function goBack(): Promise<void> {
    const above = node.parent ?? ROOT_ID;
    const { detail } = (await sessionClient()).sessionWorker();
    const { line, row } = await detail.locateLink(session.id, node.id);
    session.goTo(above);
    session.reading = { line, row, offset: -LEAD_IN };
  }
</script>

<div>
  <h3><span class="muted">{nameOfLine(node)}:</span> <bdi>{node.label}</bdi></h3>
  <button class="btn small" onclick={() => app.attempt(goBack)}>
    <ArrowLeft size={13} /> Back to where it left
  </button>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 6px 12px;
    font-size: 12.5px;
  }

  h3 {
    font-size: var(--text-large);
    overflow-wrap: anywhere;
  }
</style>
