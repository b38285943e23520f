<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { useApp } from '$lib/state/app.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  const { commands } = useApp();
  const items = $derived(
    commands.menu([
      ['session.rename', 'decisions.list', 'privacy.removed', 'model.labels'],
      ['export.session', 'export.outline', 'export.run', 'export.entree'],
      ['map.exportSvg', 'map.exportPng', 'session.print'],
      ['annotations.undo', 'annotations.redo'],
      ['tab.close', 'session.delete'],
    ]),
  );
</script>

<Menu {items} label="More for this session" class="btn icon" testid="session-menu">
  <Ellipsis size={16} />
</Menu>
