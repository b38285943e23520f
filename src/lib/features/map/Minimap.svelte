<!-- For the pointer alone: the tree's own keys reach every node. -->
<script lang="ts">
  import { areaOf } from '$lib/core/map/camera';
  import { firstBelow, type Box, type Rect, type Scene } from '$lib/core/map/scene';
  import { groupBy } from '$lib/core/model/groups';
  import { tintOf } from '$lib/core/view/look';
  import type { Viewport } from './viewport.svelte';

  const WIDTH = 78;
  const MOST_HEIGHT = 180;
  const LEAST_MARK = 4;

  const { scene, viewport, active }: { scene: Scene; viewport: Viewport; active?: Box } = $props();

  const across = $derived(WIDTH / scene.width);
  // A long tree is squeezed, since at its true shape it would be a hair.
  const down = $derived(Math.min(Math.max(across, 60 / scene.height), MOST_HEIGHT / scene.height));
  const height = $derived(scene.height * down);
  const area = $derived(areaOf(viewport.camera, viewport.screen));
  const needed = $derived(scene.height > area.height || scene.width > area.width * 1.2);

  function outline({ x, y, width, height }: Rect, least = 1): string {
    const tall = Math.max(height * down, least);
    return `M${x * across} ${y * down}h${width * across}v${tall}h${-width * across}z`;
  }

  /** At most one box of a column for each pixel. */
  const shapes = $derived.by(() => {
    const shown: Box[] = [];
    for (const column of scene.columns)
      for (let index = 0, box; (box = column[index]);) {
        shown.push(box);
        index = Math.max(index + 1, firstBelow(column, box.y + 1 / down));
      }
    const groups = groupBy(shown, ({ row }) => tintOf(row.node));
    return [...groups].map(([tint, boxes]) => ({
      tint,
      path: boxes.map((box) => outline(box)).join(''),
    }));
  });

  function point(event: PointerEvent & { currentTarget: SVGElement }): void {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    else if (!event.buttons) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const { k } = viewport.camera;
    const x =
      scene.width > area.width ? area.x + area.width / 2 - (event.clientX - left) / across : 0;
    viewport.panBy(x * k, (area.y + area.height / 2 - (event.clientY - top) / down) * k);
  }
</script>

{#if needed}
  <div class="minimap wide-only">
    <svg
      width={WIDTH}
      {height}
      aria-hidden="true"
      data-testid="minimap"
      onpointerdown={point}
      onpointermove={point}
    >
      {#each shapes as { tint, path } (tint)}<path data-tint={tint} d={path} />{/each}
      {#if active?.parent}<path class="active" d={outline(active, 2)} />{/if}
      <path class="window" d={outline(area, LEAST_MARK)} />
    </svg>
  </div>
{/if}

<style>
  .minimap {
    position: absolute;
    right: 12px;
    bottom: 48px;
    padding: 5px;
    contain: paint;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  svg {
    display: block;
    overflow: visible;
    cursor: pointer;
    touch-action: none;
  }

  [data-tint] {
    fill: var(--tint-line);
  }

  .active {
    fill: var(--accent);
  }

  .window {
    fill: var(--accent);
    fill-opacity: 0.08;
    stroke: var(--accent);
  }
</style>
