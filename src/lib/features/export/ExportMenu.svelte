<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { useApp } from '$lib/state/app.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  const { commands } = useApp();

  const offered = (id: string): boolean => commands.available.some((command) => command.id === id);
  const items = $derived(
    commands.menu([
      ['export.outline', 'export.run'],
      ['export.node', 'export.session'],
      ['export.entree', 'map.exportSvg', 'map.exportPng'].filter(offered),
    ]),
  );
</script>

<Menu {items} testid="export">Export <ChevronDown size={14} /></Menu>
