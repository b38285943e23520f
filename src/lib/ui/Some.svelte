<!-- The first rows of a list that may be very long, and a button for more. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';

  const {
    items,
    row,
    first = 100,
  }: { items: Item[]; row: Snippet<[Item]>; first?: number } = $props();

  const STEP = 100;
  let steps = $state(0);
  const shown = $derived(first + steps * STEP);
</script>

{#each items.slice(0, shown) as item, index (index)}{@render row(item)}{/each}
{#if items.length > shown}
  <button class="btn small" onclick={() => steps++}>
    Show more ({(items.length - shown).toLocaleString('en')} left)
  </button>
{/if}

<style>
  button {
    margin-top: 6px;
  }
</style>
