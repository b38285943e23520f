<!-- What the selected node cost, with the subagents that it started. -->
<script lang="ts">
  import { explainCost, formatCost } from '$lib/core/cost/cost';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';

  const { session }: SessionProps = $props();
  const { prices } = useApp();

  const KINDS = new Set<unknown>(['chapter', 'turn', 'phase', 'subagent']);

  const bill = new Query(() => {
    const { id, revision, selected } = session;
    const node = revision && KINDS.has(selected?.kind) ? selected?.id : undefined;
    return {
      about: `${id} ${node}`,
      ask: async ({ detail }) => (node ? detail.bill(id, node) : undefined),
    };
  });
  const cost = $derived(prices.costOf(bill.value));
</script>

{#if cost?.usd !== undefined}
  <data class="muted small" data-testid="node-cost" value={cost.usd} title={explainCost(cost)}>
    {formatCost(cost)}
  </data>
{/if}

<style>
  data {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
</style>
