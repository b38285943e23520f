<script lang="ts">
  import { areaOf, READABLE_ZOOM } from '$lib/core/map/camera';
  import { boxesIn, type Box } from '$lib/core/map/scene';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import '$lib/ui/tints.css';
  import Card from './Card.svelte';
  import Controls from './Controls.svelte';
  import { Motion } from './motion.svelte';
  import Edges from './Edges.svelte';
  import { MapLayout } from './layout.svelte';
  import Minimap from './Minimap.svelte';

  /** Screen pixels drawn beyond each edge. */
  const OVERSCAN = 120;
  /** A small tree is in the page whole, where a screen reader can browse it. */
  const MOST_UNCULLED = 40;
  const LABEL_ZOOM = 0.36;

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (a view is made anew for each session)
  const { session } = props;
  const app = useApp();

  const layout = new MapLayout(
    () => session.rows,
    () => session.preview,
  );
  const scene = $derived(layout.scene);
  const motion = new Motion(session, () => scene);
  const { viewport } = motion;
  const cursor = new TreeCursor(session, {
    rows: () => session.rows,
    line: ({ depth }) =>
      (depth ? (scene.columns[depth] ?? []) : scene.columns.slice(0, 2).flat()).map(
        ({ row }) => row,
      ),
    show: ({ node }) => motion.show(node.id),
    beforeFold: ({ node }) => motion.willFold(node.id),
  });

  const { x, y, k } = $derived(viewport.camera);
  const detail = $derived(k >= READABLE_ZOOM ? 'all' : k >= LABEL_ZOOM ? 'label' : 'number');
  const area = $derived.by(() => {
    const { width, height } = viewport.screen;
    const camera = { x: x + OVERSCAN, y: y + OVERSCAN, k };
    return areaOf(camera, { width: width + 2 * OVERSCAN, height: height + 2 * OVERSCAN });
  });
  const active = $derived(scene.boxes.find(({ row }) => row === cursor.active));
  const slid = $derived(motion.slid());
  const yOf = (box: Box): number => slid.get(box) ?? box.y;

  // In reading order, and with the active box, which a screen reader needs wherever it is.
  const boxes = $derived.by(() => {
    if (scene.boxes.length <= MOST_UNCULLED) return scene.boxes;
    const near = boxesIn(scene, area);
    if (active && !near.includes(active)) near.push(active);
    return near.sort((a, b) => a.index - b.index);
  });
</script>

<div class="map" data-layout={layout.engine}>
  <div class="surface" aria-label="Map" {...cursor.tree} {@attach viewport.attach}>
    <div
      class={['world', { gliding: viewport.gliding }]}
      style:transform="translate({Math.round(x)}px, {Math.round(y)}px) scale({k})"
    >
      <Edges {boxes} lit={active} middleOf={(box) => yOf(box) + box.height / 2} top={area.y} />
      {#each boxes as box (box.row.node.id)}
        <Card
          {box}
          y={yOf(box)}
          {cursor}
          {detail}
          lit={session.selectedPath.has(box.row.node.id)}
        />
      {/each}
    </div>
  </div>
  <Controls {motion} />
  {#if app.settings.values.minimap}<Minimap {scene} {viewport} {active} />{/if}
</div>

<style>
  .map,
  .surface {
    position: absolute;
    inset: 0;
  }

  .surface {
    overflow: hidden;
    outline: none;
    background: radial-gradient(var(--line) 1px, transparent 1.3px) 0 0 / 22px 22px var(--canvas);
    cursor: grab;
    touch-action: none;
    user-select: none;
  }

  .surface:active {
    cursor: grabbing;
  }

  .world {
    position: absolute;
    transform-origin: 0 0;
  }

  .gliding {
    transition: transform 0.12s ease-out;
  }
</style>
