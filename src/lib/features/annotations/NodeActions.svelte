<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Star from '@lucide/svelte/icons/star';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Menu from '$lib/ui/Menu.svelte';

  const { session }: SessionProps = $props();
  const { commands } = useApp();

  const starred = $derived(!!session.selected?.mark?.star);
  const items = $derived(
    commands.menu([
      ['node.rename', 'node.note'],
      ['node.addTopic', 'node.addBranch', 'node.addInsight'],
      ['node.move', 'node.delete'],
    ]),
  );
</script>

<CommandButton
  command="node.star"
  class="btn quiet icon small"
  aria-label="Star"
  aria-pressed={starred}
>
  <Star
    size={15}
    color={starred ? 'var(--warn)' : 'currentColor'}
    fill={starred ? 'var(--warn)' : 'none'}
  />
</CommandButton>
<Menu {items} label="More for this node" class="btn quiet icon small"><Ellipsis size={15} /></Menu>
