<script lang="ts">
  import { areaOf, READABLE_ZOOM } from '$lib/core/map/camera';
  import { overlaps } from '$lib/core/map/geometry';
  import { boxesIn, containersAbove, coverOf } from '$lib/core/map/scene';
  import { tintOf } from '$lib/core/view/look';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import '$lib/ui/tints.css';
  import Breadcrumbs from './Breadcrumbs.svelte';
  import Card from './Card.svelte';
  import Controls from './Controls.svelte';
  import Edges from './Edges.svelte';
  import { MapLayout } from './layout.svelte';
  import Minimap from './Minimap.svelte';
  import { Motion } from './motion.svelte';
  import { Viewport } from './viewport.svelte';

  /** Screen pixels drawn beyond each edge. */
  const OVERSCAN = 120;
  /** A small tree is in the page whole, where a screen reader can browse it. */
  const MOST_UNCULLED = 40;

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (a view is made anew for each session)
  const { session } = props;
  const app = useApp();

  const viewport: Viewport = new Viewport(() => scene);
  const layout = new MapLayout(
    session,
    () => viewport.screen,
    (error) => app.attempt(() => Promise.reject(error)),
  );
  const scene = $derived(layout.drawn.scene);
  const motion = new Motion(session, layout, viewport);
  const rows = $derived(scene.boxes.map(({ row }) => row));
  const cursor = new TreeCursor(session, {
    // Keys act on the tree as it is now, also while its layout is under way.
    rows: () => (layout.isBusy ? session.rows.slice(scene.isMindMap ? 0 : 1) : rows),
    line: (at, all) =>
      scene.isMindMap && at.depth ? all.filter(({ depth }) => depth === at.depth) : all,
    show: ({ node }) => (session.revealed = { id: node.id, byReading: true }),
    beforeFold: ({ node }) => motion.willFold(node.id),
  });

  const { x, y, k } = $derived(viewport.camera);
  const zoom = $derived(k >= READABLE_ZOOM ? 1 : k);
  const area = $derived.by(() => {
    const { width, height } = viewport.screen;
    const camera = { x: x + OVERSCAN, y: y + OVERSCAN, k };
    return areaOf(camera, { width: width + 2 * OVERSCAN, height: height + 2 * OVERSCAN });
  });
  const active = $derived(scene.boxes.find(({ row }) => row.node.id === cursor.active?.node.id));

  // The active row has no element until the layout has placed it.
  const tree = $derived(
    active ? cursor.tree : { ...cursor.tree, 'aria-activedescendant': undefined },
  );

  // With the active box, which a screen reader needs wherever it is.
  const boxes = $derived.by(() => {
    const near = scene.boxes.length <= MOST_UNCULLED ? scene.boxes : boxesIn(scene, area);
    const shown = near.filter((box) => !coverOf(box, zoom));
    return active && !shown.includes(active) ? [...shown, active] : shown;
  });
  const edges = $derived(
    scene.edges.filter((edge) => overlaps(edge, area) && !coverOf(edge, zoom)),
  );
  const above = $derived(containersAbove(boxes, areaOf(viewport.camera, viewport.screen)));
</script>

<div class="map" aria-busy={layout.isBusy} data-layout={layout.isBusy ? undefined : 'elk'}>
  <div class="surface" aria-label="Map" data-pans {...tree} {@attach viewport.attach}>
    <div
      class={['world', { gliding: viewport.gliding }]}
      style:transform="translate({Math.round(x)}px, {Math.round(y)}px) scale({k})"
      style:--zoom={zoom}
    >
      {#each boxes as { frame, row, container } (row.node.id)}
        {#if frame}
          <div
            class={[
              'frame',
              {
                aside: row.node.aside,
                inner: container,
                selected: row.node.id === session.selected?.id,
              },
            ]}
            data-tint={tintOf(row.node)}
            style:translate="{frame.x}px {frame.y}px"
            style:width="{frame.width}px"
            style:height="{frame.height}px"
          ></div>
        {/if}
      {/each}
      <Edges {edges} />
      {#each boxes as box (box.row.node.id)}
        <Card {box} {cursor} {zoom} active={box === active} />
      {/each}
    </div>
  </div>
  {#if above.length}<Breadcrumbs {above} onpick={(id) => motion.show(id)} />{/if}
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
    background: var(--canvas);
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

  .frame {
    position: absolute;
    border: 1px solid var(--accent-line);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
  }

  .inner {
    border-color: var(--line-strong);
    background: var(--canvas);
  }

  .frame[data-tint='agent'] {
    border-color: var(--tint-line);
    background: var(--tint-soft);
  }

  .aside {
    border: 1px dashed var(--line-strong);
    background: var(--canvas);
  }

  .frame.selected {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
