<!-- A node's events, a page at a time, so that only what was scrolled to is ever drawn. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { describeSpending } from '$lib/core/transcript/spending';
  import type { PaneProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import { hitIn } from './hit';
  import Page from './Page.svelte';

  const { session, node }: PaneProps = $props();
  /** Past this many pages, the end is a long scroll away. */
  const MANY_PAGES = 3;

  const hit = $derived(hitIn(session));
  const overview = new Query(() => {
    const { id, revision } = session;
    const [nodeId, event] = [node.id, hit?.event];
    return { about: nodeId, revision, ask: (worker) => worker.detail.overview(id, nodeId, event) };
  });
  const pages = $derived(overview.value?.pages ?? 0);
  const foundPage = $derived(overview.value?.found?.page);
  const spending = $derived(overview.value && describeSpending(overview.value));

  let range = $state.raw({ first: 0, last: 0 });
  $effect.pre(() => {
    if (foundPage !== undefined && hit) range = { first: foundPage, last: foundPage };
  });
  const shown = $derived(
    Array.from(
      { length: Math.min(range.last + 1, pages) - range.first },
      (_, at) => range.first + at,
    ),
  );

  let top: HTMLElement | undefined = $state();

  async function jump(first: number, last: number): Promise<void> {
    range = { first, last };
    await tick();
    const panel = top?.closest<HTMLElement>('#detail-panel');
    panel?.scrollTo(0, 0);
    panel?.focus();
  }
</script>

<div class="top small muted" bind:this={top}>
  <p data-testid="spending">{spending}</p>
  {#if pages > MANY_PAGES && range.last < pages - 1}
    <button class="btn quiet small" onclick={() => jump(pages - 2, pages - 1)}>
      Skip to the end
    </button>
  {/if}
</div>
{#if overview.problem}
  <p class="notice danger" role="alert">{overview.problem}</p>
{:else if overview.value && !pages && node.parent !== null}
  <p class="muted">The log holds nothing more here.</p>
{/if}
{#if range.first > 0}
  <div class="cluster">
    <button class="btn small" onclick={() => (range = { ...range, first: range.first - 1 })}>
      Show earlier
    </button>
    <button class="btn quiet small" onclick={() => jump(0, 0)}>Back to the start</button>
  </div>
{/if}
{#each shown as page (page)}
  <Page
    {session}
    {node}
    {page}
    found={overview.value?.found?.item}
    more={page === range.last && page < pages - 1
      ? () => (range = { ...range, last: page + 1 })
      : undefined}
  />
{/each}

<style>
  .top {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .top:has(p:empty):not(:has(button)) {
    display: none;
  }

  .top p {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
