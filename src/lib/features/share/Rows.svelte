<!-- The text of a share. It stays in the worker, and only the rows on screen are fetched. -->
<script lang="ts">
  import { Virtualizer } from 'virtua/svelte';
  import type { ShareJob } from '$lib/services/share';
  import { Query } from '$lib/state/query.svelte';

  const { job, search, count }: { job: ShareJob; search: string; count: number } = $props();

  const STRIDE = 60;
  const PLACEHOLDER_HEIGHT = 48;

  let list: ReturnType<typeof Virtualizer> | undefined = $state();
  let from = $state(0);
  const page = new Query(() => {
    const asked = [job, search, from, 3 * STRIDE] as const;
    return {
      about: '',
      ask: async (worker) => ({ from: asked[2], rows: await worker.share.rows(...asked) }),
    };
  });
  const indexes = $derived(Array.from({ length: count }, (_, index) => index));

  function follow(offset: number): void {
    const first = list?.findItemIndex(offset) ?? 0;
    from = Math.max(0, Math.floor(first / STRIDE) - 1) * STRIDE;
  }
</script>

<Virtualizer data={indexes} itemSize={PLACEHOLDER_HEIGHT} onscroll={follow} bind:this={list}>
  {#snippet children(index)}
    {const row = $derived(page.value?.rows[index - page.value.from])}
    {#if row}
      <div class={['row', { opens: row.title, node: row.number }]}>
        <span class="where muted small">{row.number} {row.title}</span>
        <!-- prettier-ignore -->
        <p>{#each row.parts as part, at (at)}{#if at % 2}<mark>{part}</mark>{:else}{part}{/if}{/each}</p>
      </div>
    {:else}
      <div style:height="{PLACEHOLDER_HEIGHT}px"></div>
    {/if}
  {/snippet}
</Virtualizer>

<style>
  .row {
    display: grid;
    grid-template-columns: 92px minmax(0, 1fr);
    column-gap: 8px;
    padding: 0 10px 4px;
  }

  .opens {
    padding-top: 4px;
  }

  .node {
    border-top: 1px solid var(--line);
    font-weight: 600;
  }

  p {
    font-size: 12.5px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  mark {
    background: var(--highlight);
    color: inherit;
  }

  @media (max-width: 760px) {
    .row {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
