<!-- A strip in the Map's margin, for the pointer alone: the tree's own keys reach every node. -->
<script lang="ts">
  import { areaOf } from '$lib/core/map/camera';
  import type { Rect } from '$lib/core/map/geometry';
  import type { Box, Scene } from '$lib/core/map/scene';
  import type { Viewport } from './viewport.svelte';

  const WIDTH = 8;

  const { scene, viewport, active }: { scene: Scene; viewport: Viewport; active?: Box } = $props();

  const area = $derived(areaOf(viewport.camera, viewport.screen));
  const { height } = $derived(viewport.screen);
  const scale = $derived(height / scene.height);

  const bar = ({ y }: Rect, tall: number): string =>
    `M0 ${Math.floor(y * scale)}h${WIDTH}v${tall}H0z`;

  /** At most one mark for each pixel. */
  const trouble = $derived(
    [
      ...new Set(
        scene.boxes.flatMap((box) => (box.row.node.trouble && !box.frame ? bar(box, 2) : [])),
      ),
    ].join(''),
  );

  function point(event: PointerEvent & { currentTarget: SVGElement }): void {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    else if (!event.buttons) return;
    const y = (event.clientY - event.currentTarget.getBoundingClientRect().top) / scale;
    const top = Math.max(0, Math.min(y - area.height / 2, scene.height - area.height / 2));
    viewport.panBy(0, (area.y - top) * viewport.camera.k);
  }
</script>

{#if scene.height > area.height}
  <svg
    width={WIDTH}
    {height}
    aria-hidden="true"
    data-testid="minimap"
    onpointerdown={point}
    onpointermove={point}
  >
    <path class="window" d={bar(area, Math.max(16, area.height * scale))} />
    <path class="trouble" d={trouble} />
    {#if active}<path class="active" d={bar(active, 3)} />{/if}
  </svg>
{/if}

<style>
  svg {
    position: absolute;
    top: 0;
    right: 3px;
    cursor: pointer;
    touch-action: none;
  }

  .window {
    fill: var(--line-strong);
    fill-opacity: 0.6;
  }

  .trouble {
    fill: var(--danger);
  }

  .active {
    fill: var(--accent);
  }
</style>
