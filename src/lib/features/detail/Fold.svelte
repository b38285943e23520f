<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  interface Props {
    open: boolean;
    head: Snippet;
    /** Drawn only while it is open. */
    children: Snippet;
  }

  let { open = $bindable(), head, children }: Props = $props();
</script>

<button class="head" aria-expanded={open} onclick={() => (open = !open)}>
  <ChevronRight size={13} />
  {@render head()}
</button>
{#if open}<div class="body">{@render children()}</div>{/if}

<style>
  .head {
    display: flex;
    align-items: center;
    gap: 6px;
    width: calc(100% + 8px);
    min-height: 26px;
    margin: 0 -4px;
    padding: 0 4px 0 2px;
    border: 0;
    border-radius: 5px;
    outline-offset: -2px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  .head:hover {
    background: var(--hover);
  }

  .head > :global(svg) {
    margin-right: -2px;
    color: var(--muted);
  }

  [aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }

  .body {
    display: flex;
    flex-direction: column;
    gap: 5px;
    padding: 2px 0 6px 15px;
  }
</style>
