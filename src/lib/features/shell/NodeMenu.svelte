<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { useApp } from '$lib/state/app.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  const { commands } = useApp();
  const items = $derived(
    commands.menu([
      ['resume.continue', 'resume.fork', 'node.compare', 'export.node'],
      ['node.note', 'node.rename'],
      ['node.addTopic', 'node.addBeside', 'node.addBranch', 'node.addInsight'],
      ['node.move', 'node.delete'],
    ]),
  );
</script>

<Menu {items} label="More for this node" class="btn quiet icon small" disabled={!items.length}>
  <Ellipsis size={15} />
</Menu>
