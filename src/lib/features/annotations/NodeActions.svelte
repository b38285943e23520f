<script lang="ts">
  import Star from '@lucide/svelte/icons/star';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';

  const { session }: SessionProps = $props();

  const starred = $derived(!!session.selected?.mark?.star);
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
