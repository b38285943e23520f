<!-- A choice about a node's brief that is stored with the node. -->
<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import type { PaneProps } from '$lib/state/feature';
  import { keeperOf } from './drafts';

  type Props = PaneProps & {
    name: 'planOnly' | 'triedNext';
    label: string;
    title?: string;
    disabled: boolean;
  };

  const { session, node, name, label, title, disabled }: Props = $props();
  const app = useApp();

  const keeper = $derived(keeperOf({ session, node }));
  const set = (isOn: boolean): Promise<unknown> =>
    app.attempt(() =>
      app.annotations.edit(session.id, label, (editor) => editor.setSwitch(keeper.id, name, isOn)),
    );
</script>

<label class="cluster" {title}>
  <input
    type="checkbox"
    checked={!!keeper.mark?.[name]}
    disabled={disabled || session.preview}
    onchange={({ currentTarget }) => set(currentTarget.checked)}
  />
  {label}
</label>

<style>
  label {
    gap: 4px;
  }
</style>
