<!-- The brief and session files for one answer: an option node, or a decision with `other`. -->
<script lang="ts">
  import type { Exploration } from '$lib/core/resume/request';
  import type { PaneProps } from '$lib/state/feature';
  import BriefEditor from './BriefEditor.svelte';
  import Switch from './Switch.svelte';

  type Props = PaneProps & { other?: Pick<Exploration, 'answer' | 'question'> };

  const { session, node, other }: Props = $props();

  const planOnly = $derived(!!session.byId.get(node.id)?.mark?.planOnly);
  const explore = $derived({ ...(other ?? { answer: '', option: node.id }), planOnly });
</script>

<BriefEditor handover={{ session, node, mode: 'fork', explore }}>
  {#snippet children(isEdited)}
    <Switch
      {session}
      {node}
      name="planOnly"
      label="Plan only"
      title="The agent says what this would take, and changes nothing"
      disabled={isEdited}
    />
  {/snippet}
</BriefEditor>
