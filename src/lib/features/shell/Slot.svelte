<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import type { SlotName } from '$lib/state/feature';
  import type { OpenSession } from '$lib/state/session.svelte';
  import Lazy from '$lib/ui/Lazy.svelte';

  const { name, session }: { name: SlotName; session?: OpenSession } = $props();
  const app = useApp();
  const items = $derived(
    app.features.slots.filter(({ slot, when }) => slot === name && (!when || when(app))),
  );
</script>

{#each items as item (item)}
  <Lazy load={item.component} props={{ session }} />
{/each}
