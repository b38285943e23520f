<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { Motion } from './motion.svelte';

  const STEP = 1.25;
  const group = 'Map';

  const { motion }: { motion: Motion } = $props();
  const { commands } = useApp();

  $effect(() =>
    commands.add([
      {
        id: 'map.zoomIn',
        title: 'Zoom in',
        group,
        keys: ['+', '='],
        run: () => motion.zoomBy(STEP),
      },
      {
        id: 'map.zoomOut',
        title: 'Zoom out',
        group,
        keys: ['-'],
        run: () => motion.zoomBy(1 / STEP),
      },
      { id: 'map.fit', title: 'Fit the Map', group, keys: ['F'], run: () => motion.fit() },
      {
        id: 'map.reset',
        title: 'Reset the Map’s view',
        group,
        keys: ['0'],
        run: () => motion.reset(),
      },
    ]),
  );
</script>

<div class="controls" role="group" aria-label="Zoom">
  <CommandButton command="map.zoomOut" class="btn quiet small icon">
    <Minus size={14} />
  </CommandButton>
  <CommandButton command="map.reset" class="btn quiet small zoom">
    <span class="sr-only">Reset from</span>
    {Math.round(motion.viewport.camera.k * 100)}%
  </CommandButton>
  <CommandButton command="map.zoomIn" class="btn quiet small icon">
    <Plus size={14} />
  </CommandButton>
  <CommandButton command="map.fit" class="btn quiet small">Fit</CommandButton>
</div>

<style>
  .controls {
    position: absolute;
    right: 12px;
    bottom: 12px;
    display: flex;
    padding: 2px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  .controls :global(.zoom) {
    width: 44px;
    font-variant-numeric: tabular-nums;
  }
</style>
