<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Item from './Item.svelte';
  import WhenNear from './WhenNear.svelte';

  interface Props extends PaneProps {
    page: number;
    /** The item that holds the search hit. */
    found?: string;
    /** Set on the last page drawn, if another follows. */
    more?: () => void;
  }

  const { session, node, page, found, more }: Props = $props();

  const items = new Query(() => {
    const { id, revision } = session;
    const nodeId = node.id;
    return { about: nodeId, revision, ask: (worker) => worker.detail.page(id, nodeId, page) };
  });
</script>

{#if items.problem}<p class="notice danger" role="alert">{items.problem}</p>{/if}
{#each items.value ?? [] as item (item.id)}
  {#if item.opensSubagent}<h3 class="small">What the subagent did</h3>{/if}
  <Item {session} {node} {item} found={item.id === found} />
{/each}
{#if items.value && more}<WhenNear label="Show more" {more} />{/if}

<style>
  h3 {
    margin-top: 6px;
    padding-top: 10px;
    border-top: 1px solid var(--agent-line);
    color: var(--agent);
  }
</style>
