<script lang="ts">
  import { formatDuration } from '$lib/core/text/format';
  import type { CallLine } from '$lib/core/transcript/calls';
  import type { Parts } from '$lib/core/transcript/parts';
  import type { SessionProps } from '$lib/state/feature';
  import CallStatus from '$lib/ui/CallStatus.svelte';
  import LineCounts from '$lib/ui/LineCounts.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import CallParts from './CallParts.svelte';
  import Fold from './Fold.svelte';

  interface Props extends SessionProps {
    line: CallLine;
    /** Its input and output, where they came with its row. */
    given?: Parts;
    startsOpen: boolean;
    boxed?: boolean;
  }

  const { session, line, given, startsOpen, boxed }: Props = $props();
</script>

<div class={{ nested: line.nested }} data-testid="call">
  <Fold
    {boxed}
    bind:open={
      () => session.readerFolds.get(line.id) ?? startsOpen,
      (open) => session.readerFolds.set(line.id, open)
    }
  >
    {#snippet head()}
      <bdi class="tool truncate">{line.tool}</bdi>
      <span class={['subject truncate', { mono: !line.purpose && !boxed }]} title={line.subject}>
        <Inline text={line.purpose ?? line.subject} />
      </span>
      <LineCounts added={line.added} removed={line.removed} />
      <CallStatus status={line.status} brief />
      <span class="time small muted">
        {line.durationMs === undefined ? '' : formatDuration(line.durationMs)}
      </span>
    {/snippet}
    <div class={['parts', { boxed }]}><CallParts {session} {line} {given} /></div>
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

  .subject:not(.mono),
  .parts {
    font-size: 13px;
  }

  .parts {
    display: flex;
    flex-direction: column;
    gap: 5px;
  }

  .boxed {
    padding: 4px 0;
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
