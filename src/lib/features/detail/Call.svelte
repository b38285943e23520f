<script lang="ts">
  import type { TreeNode } from '$lib/core/model/tree';
  import { formatDuration } from '$lib/core/text/format';
  import type { CallLine } from '$lib/core/transcript/calls';
  import type { Parts } from '$lib/core/transcript/parts';
  import type { SessionProps } from '$lib/state/feature';
  import CallStatus from '$lib/ui/CallStatus.svelte';
  import LineCounts from '$lib/ui/LineCounts.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import { useSought } from '$lib/ui/text/sought';
  import CallParts from './CallParts.svelte';
  import Fold from './Fold.svelte';

  interface Props extends SessionProps {
    line: CallLine;
    /** Comes with the calls that start unfolded. */
    given?: Parts;
    place?: TreeNode;
  }

  const { session, line, given, place }: Props = $props();

  const sought = useSought();
  // svelte-ignore state_referenced_locally (a growing session must not fold what is being read)
  let open = $state(!!given);
  $effect.pre(() => {
    if (sought()) open = true;
  });
</script>

<div class={{ nested: line.nested }} data-testid="call">
  <Fold bind:open>
    {#snippet head()}
      <bdi class="tool truncate">{line.tool}</bdi>
      <span class="subject mono truncate" title={line.subject}><Inline text={line.subject} /></span>
      <LineCounts added={line.added} removed={line.removed} />
      <CallStatus status={line.status} brief />
      <span class="time small muted">
        {line.durationMs === undefined ? '' : formatDuration(line.durationMs)}
      </span>
    {/snippet}
    <CallParts {session} {line} {given} {place} />
  </Fold>
</div>

<style>
  .nested {
    margin-left: 15px;
  }

  .tool {
    flex: none;
    max-width: 45%;
    font-size: 12.5px;
    font-weight: 600;
  }

  .subject {
    flex: 1;
    color: var(--muted);
  }

  .time {
    flex: none;
    min-width: 46px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .time:empty {
    min-width: 0;
  }
</style>
