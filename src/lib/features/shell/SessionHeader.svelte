<script lang="ts">
  import type { Stats } from '$lib/core/model/summary';
  import { baseName, formatCount, formatDuration, plural } from '$lib/core/text/format';
  import type { SessionProps } from '$lib/state/feature';
  import SessionMenu from './SessionMenu.svelte';
  import Slot from './Slot.svelte';

  const JOINING = 'Drop the agent’s log folder here to add what it still holds.';

  const { session }: SessionProps = $props();
  const { agent, folder, branch, model, stats, start, end, costUsd, missing } = $derived(
    session.summary,
  );
</script>

{#snippet stat(name: keyof Stats, text: string, always = false)}
  <data
    data-testid="stat-{name}"
    value={stats[name]}
    class={{ 'sr-only': !stats[name] && !(always && stats.turns), danger: name === 'toolErrors' }}
  >
    {text}
  </data>
{/snippet}

<div>
  <div class="heading">
    <h1 class="truncate" title={session.title}>{session.title}</h1>
    <div class="cluster no-print">
      <Slot name="sessionActions" {session} />
      <SessionMenu />
    </div>
  </div>
  <p class="facts muted">
    <span title={model}>{agent}</span>
    {#if folder}<span title={folder}>{baseName(folder)}</span>{/if}
    {#if branch}<code class="truncate">{branch}</code>{/if}
    {@render stat('prompts', plural(stats.prompts, 'prompt'), true)}
    {#if stats.turns > stats.prompts}
      <span class="wide-only" title="Slash and shell commands are turns too">
        {plural(stats.turns, 'turn')}
      </span>
    {/if}
    {@render stat('toolCalls', plural(stats.toolCalls, 'tool call'), true)}
    {@render stat('toolErrors', `${stats.toolErrors.toLocaleString('en')} failed`)}
    {@render stat('branchPoints', plural(stats.branchPoints, 'branch', 'branches'))}
    {@render stat('compactions', plural(stats.compactions, 'compaction'))}
    {@render stat('outputTokens', `${formatCount(stats.outputTokens)} tokens out`)}
    {#if costUsd}<span>${costUsd.toFixed(2)}</span>{/if}
    {#if start && end && end > start}
      <span title="From {new Date(start).toLocaleString()}">{formatDuration(end - start)}</span>
    {/if}
    {#if session.preview}<span>still reading…</span>{/if}
  </p>
</div>

{#if missing.length === 1}
  <p class="notice small missing">
    Not imported: {missing[0]}
    <span class="wide-only muted truncate" title={JOINING}>{JOINING}</span>
  </p>
{:else if missing.length}
  <details class="notice small">
    <summary>{missing.length} parts that this log refers to were not imported</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <ul tabindex="0">
      {#each missing as part, index (index)}<li>{part}</li>{/each}
    </ul>
    <p>{JOINING}</p>
  </details>
{/if}

<style>
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 16px;
  }

  h1 {
    flex: 1 1 240px;
  }

  .facts {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    margin-top: 4px;
    font-size: 13px;
  }

  .facts > :has(~ :not(.sr-only))::after {
    content: '·' / '';
    margin: 0 6px;
    color: var(--muted);
    font-family: var(--font);
  }

  code {
    max-width: 260px;
  }

  .notice {
    padding: 4px 10px;
  }

  .missing {
    display: flex;
    gap: 12px;
  }

  .missing span {
    flex: 1;
  }

  summary {
    cursor: pointer;
  }

  ul {
    max-height: 120px;
    margin: 4px 0;
    overflow: auto;
  }
</style>
