<script lang="ts">
  import { explainCost, formatCost } from '$lib/core/cost/cost';
  import { homeLabel } from '$lib/core/library/projects';
  import { SHARED_TREE } from '$lib/core/model/shared';
  import type { Stats } from '$lib/core/model/summary';
  import { formatCount, formatDuration, formatWhen, plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Missing from './Missing.svelte';
  import SessionMenu from './SessionMenu.svelte';
  import Slot from './Slot.svelte';

  const { session }: SessionProps = $props();
  const { agent, folder, branch, model, stats, start, workedMs, bill, missing } = $derived(
    session.summary,
  );
  const { library, prices } = useApp();
  const cost = $derived(prices.costOf(bill));
  /** Every model call in the imported logs has a cost. */
  const isCostKnown = $derived(cost?.gaps.every((gap) => gap === 'subagents'));
  const theirCalls = $derived(
    stats.subagentCalls ? ` with ${plural(stats.subagentCalls, 'more call')}` : '',
  );
  /** As the tree counts them: with checks that failed behind a pipe, and without refusals. */
  const failed = $derived(session.nodes[0]?.failed ?? 0);
  const errors = $derived(
    stats.unknownOutcomes && !stats.toolErrors
      ? 'failures unknown'
      : `${stats.toolErrors.toLocaleString('en')} flagged as an error or refused`,
  );
</script>

<!-- Every count is in the page, for screen readers and scripts. The line shows the telling ones. -->
{#snippet stat(name: keyof Stats, text: string, shown: unknown = stats[name])}
  <data data-testid="stat-{name}" value={stats[name]} class={{ 'sr-only': !shown }}>{text}</data>
{/snippet}

<div class="header">
  <h1 class="truncate" title={session.title}>{session.title}</h1>
  <div class="about muted">
    <p class="facts">
      <span title={model}>{agent}</span>
      {#if folder}<span title={folder}>{homeLabel(library.homeOf(session.summary))}</span>{/if}
      {#if start}
        <span title="From {new Date(start).toLocaleString()}">
          {formatWhen(start, 'day')}{workedMs ? `, ${formatDuration(workedMs)} of work` : ''}
        </span>
      {/if}
      {#if cost?.usd !== undefined}
        <data
          data-testid={isCostKnown ? 'stat-costUsd' : undefined}
          value={cost.usd}
          title={explainCost(cost)}
        >
          {formatCost(cost)}{cost.isEstimate ? ' at API prices' : ''}
        </data>
      {:else if cost?.gaps.length}
        <span title={explainCost(cost)}>cost unknown</span>
      {/if}
      <!-- Commands and approved plans open turns too, and are not counted as prompts. -->
      {#if stats.turns > stats.prompts}<span>{plural(stats.turns, 'turn')}</span>{/if}
      {@render stat(
        'prompts',
        plural(stats.prompts, 'prompt'),
        stats.prompts && stats.turns <= stats.prompts,
      )}
      {@render stat('toolCalls', plural(stats.toolCalls, 'call'))}
      {#if failed}<span>{failed.toLocaleString('en')} failed</span>{/if}
      {@render stat('toolErrors', errors, false)}
      {#if stats.unknownOutcomes}
        <span
          data-testid="unknown-outcomes"
          title="The log does not say how these calls went. Their edits and commands may not have worked."
        >
          {stats.unknownOutcomes >= stats.toolCalls
            ? 'results not logged'
            : `${plural(stats.unknownOutcomes, 'result')} not logged`}
        </span>
      {/if}
      {@render stat('subagents', plural(stats.subagents, 'subagent') + theirCalls)}
      {@render stat('compactions', plural(stats.compactions, 'compaction'))}
      {@render stat('branchPoints', plural(stats.branchPoints, 'branch', 'branches'))}
      {@render stat(
        'outputTokens',
        stats.outputTokens ? `${formatCount(stats.outputTokens)} tokens out` : 'tokens not logged',
      )}
      {#if branch}<code>{branch}</code>{/if}
    </p>
    {#if session.preview}<span class="reading">still reading…</span>{/if}
    {#if missing.length}<Missing {missing} isShared={session.summary.format === SHARED_TREE} />{/if}
    <Slot name="sessionFacts" {session} />
  </div>
  <div class="actions no-print">
    <CommandButton command="session.resume" class="btn primary">Resume</CommandButton>
    <Slot name="sessionActions" {session} />
    <SessionMenu />
  </div>
</div>

<style>
  .header {
    display: grid;
    grid-template: 'title actions' auto 'about actions' auto / minmax(0, 1fr) auto;
    align-items: center;
    gap: 1px 16px;
    padding: 9px var(--gutter) 7px;
    border-bottom: 1px solid var(--line);
  }

  .actions {
    display: flex;
    grid-area: actions;
    gap: 6px;
  }

  .about {
    display: flex;
    grid-area: about;
    align-items: center;
    gap: 6px;
    font-size: 13px;
    white-space: nowrap;
  }

  /* What does not fit wraps out of sight whole, so that no count is cut off. */
  .facts {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    min-width: 0;
    height: 24px;
    overflow: hidden;
    line-height: 24px;
  }

  .facts > :not(:first-child, .sr-only)::before {
    content: '·' / '';
    margin: 0 6px;
    font-family: var(--font);
  }

  .reading {
    font-style: italic;
  }

  @media (max-width: 760px) {
    .header {
      grid-template-areas: 'title actions' 'about about';
      gap: 2px 8px;
      padding-block: 6px 3px;
    }

    h1 {
      font-size: var(--text-large);
    }
  }

  @media (max-height: 480px) {
    .header {
      grid-template: 'title about actions' / minmax(0, auto) minmax(0, 1fr) auto;
      padding-block: 3px;
    }

    h1 {
      max-width: 32vw;
      font-size: var(--text-large);
    }
  }
</style>
