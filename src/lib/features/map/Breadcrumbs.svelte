<!-- Names the containers whose headings have scrolled off the top. -->
<script lang="ts">
  import type { Box } from '$lib/core/map/scene';
  import Glyph from '$lib/ui/Glyph.svelte';

  const { above, onpick }: { above: Box[]; onpick: (id: string) => void } = $props();
</script>

<nav aria-label="Containers above">
  {#each above as { row: { node } }, index (node.id)}
    {#if index}<Glyph name="chevron" />{/if}
    <button class="truncate" onclick={() => onpick(node.id)}>
      {node.number} <bdi>{node.label}</bdi>
    </button>
  {/each}
</nav>

<style>
  nav {
    position: absolute;
    inset: 0 0 auto;
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--canvas);
    color: var(--muted);
    font-size: var(--text-small);
  }

  nav :global(svg) {
    flex: none;
  }

  button {
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }

  button:hover {
    color: var(--text);
  }
</style>
