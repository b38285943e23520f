<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { useApp } from '$lib/state/app.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  const { commands } = useApp();
  const items = $derived(
    commands.menu([
      ['session.rename', 'annotations.undo', 'annotations.redo'],
      // A narrow header has no room for their buttons.
      ['model.labels', 'session.print'],
      ['view.unfoldAll', 'view.foldAll', 'view.resetFolds'],
      ['tab.close', 'session.delete'],
    ]),
  );
</script>

<Menu {items} label="More for this session" class="btn icon"><Ellipsis size={16} /></Menu>
