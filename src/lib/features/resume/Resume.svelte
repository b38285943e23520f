<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import Segmented from '$lib/ui/Segmented.svelte';
  import BriefEditor from './BriefEditor.svelte';

  const { session, node }: PaneProps = $props();

  const MODES = [
    { value: 'continue', label: 'Continue', title: 'Go on from the end of this node' },
    { value: 'fork', label: 'Fork', title: 'Go back to just before this node, and take it again' },
  ] as const;

  const handover = $derived({ session, node: session.selected ?? node, mode: session.mode });
</script>

<BriefEditor {handover}>
  <Segmented
    label="How to resume"
    options={MODES}
    value={session.mode}
    onchange={(mode) => (session.mode = mode)}
  />
</BriefEditor>
