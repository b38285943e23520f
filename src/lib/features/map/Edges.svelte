<script lang="ts">
  import type { Edge } from '$lib/core/map/scene';
  import { groupBy } from '$lib/core/model/groups';

  const { edges }: { edges: Edge[] } = $props();
</script>

<svg aria-hidden="true">
  {#each groupBy(edges, ({ kind }) => kind) as [kind, group] (kind)}
    <path class={kind} d={group.map(({ path }) => path).join('')} />
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: visible;
    fill: none;
    stroke: color-mix(in srgb, var(--line-strong), var(--muted) 35%);
    stroke-width: 1.25;
  }

  .aside {
    stroke-dasharray: 4 4;
  }

  .trunk {
    stroke: var(--accent);
    stroke-width: 2;
  }
</style>
