<script lang="ts">
  import { tick } from 'svelte';
  import { useApp } from '$lib/state/app.svelte';
  import type { PaletteItem } from '$lib/state/feature';
  import Picker from '$lib/ui/Picker.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const app = useApp();

  /** The group with the best match comes first. */
  function search(query: string): { title: string; items: PaletteItem[] }[] {
    return app.features.palette
      .map(({ title, items }) => ({ title, items: items(query, app) }))
      .filter(({ items }) => items.length)
      .sort((a, b) => (b.items[0]?.score ?? 0) - (a.items[0]?.score ?? 0));
  }

  async function take(item: PaletteItem): Promise<void> {
    onclose();
    // Focus returns first, so that the command may move it.
    await tick();
    await app.attempt(item.run);
  }
</script>

<Picker
  title="Palette"
  placeholder={app.session
    ? 'Type 7, 7 fork, a label or a command'
    : 'Type a session’s title or a command'}
  {search}
  ready={() => app.workspace.settled}
  onpick={take}
  {onclose}
/>
