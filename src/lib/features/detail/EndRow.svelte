<!-- What can be done from the end of a turn or a phase. It is as high whether it shows or not. -->
<script lang="ts">
  import type { ResumeMode } from '$lib/core/annotations/editor';
  import { describeSpending, type Spending } from '$lib/core/transcript/spending';
  import { pathTo } from '$lib/core/view/shape';
  import { useApp } from '$lib/state/app.svelte';
  import type { PaneProps } from '$lib/state/feature';

  const { session, node, spending }: PaneProps & { spending?: Spending } = $props();
  const { prices } = useApp();
  const spent = $derived(spending && describeSpending(spending, prices.list));

  const isCurrent = $derived.by(() => {
    const { selected, selectedPath, byId } = session;
    // A turn with phases has no row of its own: its last phase ends it.
    const ends = selected?.kind === 'turn' && selected.end === node.end;
    return selectedPath.has(node.id) || (ends && pathTo(byId, node.id).includes(selected));
  });

  const open = (tab: string, mode?: ResumeMode) => (): void =>
    session.goTo(node.id, { tab, mode, stay: true });
</script>

<div class={['end', { isCurrent }]}>
  <button class="btn small" onclick={open('resume', 'continue')}>Continue from here</button>
  <button class="btn small" onclick={open('resume', 'fork')}>Fork before this</button>
  {#if session.summary.stats.toolCalls}
    <button class="btn small" onclick={open('changes')}>Files as they were</button>
  {/if}
  <p class="muted truncate" title={spent} data-testid="spending">{spent}</p>
</div>

<style>
  .end {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 28px;
    font-size: 12.5px;
  }

  .end:not(.isCurrent, :hover, :focus-within) {
    opacity: 0;
  }

  p {
    margin-left: auto;
    font-size: 11.5px;
  }

  @container pane (max-width: 560px) {
    p {
      display: none;
    }
  }
</style>
