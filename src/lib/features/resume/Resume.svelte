<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import Segmented from '$lib/ui/Segmented.svelte';
  import BriefEditor from './BriefEditor.svelte';
  import Explore from './Explore.svelte';
  import StrandedDrafts from './StrandedDrafts.svelte';

  const { session, node: logged }: PaneProps = $props();

  const MODES = [
    { value: 'continue', label: 'Continue', title: 'Go on from the end of this node' },
    { value: 'fork', label: 'Fork', title: 'Go back to just before this node, and take it again' },
  ] as const;

  const node = $derived(session.selected ?? logged);
</script>

<StrandedDrafts {session} {node} />
{#if node.kind === 'option'}
  <Explore {session} {node} />
{:else}
  <BriefEditor handover={{ session, node, mode: session.mode }}>
    <Segmented
      label="How to resume"
      options={MODES}
      value={session.mode}
      onchange={(mode) => (session.mode = mode)}
    />
  </BriefEditor>
{/if}
