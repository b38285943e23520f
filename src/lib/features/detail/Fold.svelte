<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  interface Props {
    open: boolean;
    /** Drawn as a box, for a fold that stands by itself. */
    boxed?: boolean;
    head: Snippet;
    /** Drawn only while it is open. */
    children: Snippet;
  }

  let { open = $bindable(), boxed = false, head, children }: Props = $props();
</script>

<div class={{ boxed }}>
  <button class="head" aria-expanded={open} onclick={() => (open = !open)}>
    <ChevronRight size={13} />
    {@render head()}
  </button>
  {#if open}<div class="body">{@render children()}</div>{/if}
</div>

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

  .boxed {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .boxed > .head {
    width: 100%;
    margin: 0;
    padding: 3px 10px 3px 7px;
    min-height: 28px;
  }

  .boxed > .body {
    gap: 0;
    padding: 4px 10px;
    border-top: 1px solid var(--line);
  }
</style>
