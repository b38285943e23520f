<!-- The brief and session files for one answer: an option node, or a decision with `other`. -->
<script lang="ts">
  import type { Exploration } from '$lib/core/resume/request';
  import type { PaneProps } from '$lib/state/feature';
  import BriefEditor from './BriefEditor.svelte';

  type Props = PaneProps & { other?: Pick<Exploration, 'answer' | 'question'> };

  const { session, node, other }: Props = $props();

  let planOnly = $state(false);
  const explore = $derived({ ...(other ?? { answer: '', option: node.id }), planOnly });
</script>

<BriefEditor handover={{ session, node, mode: 'fork', explore }}>
  <label class="cluster" title="The agent says what this would take, and changes nothing">
    <input type="checkbox" role="switch" bind:checked={planOnly} />
    Plan only
  </label>
</BriefEditor>

<style>
  label {
    gap: 4px;
  }
</style>
