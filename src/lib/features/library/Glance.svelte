<!-- The session under the pointer or the keyboard. -->
<script lang="ts">
  import type { Listed } from '$lib/core/library/listing';
  import { formatCount, formatDuration, plural } from '$lib/core/text/format';
  import Keys from '$lib/ui/Keys.svelte';

  const { session }: { session: Listed } = $props();

  const KEYS = { Enter: 'open', Space: 'select', S: 'star', R: 'rename', Delete: 'delete' };

  const facts = $derived.by(() => {
    const { stats, start, workedMs, costUsd } = session;
    const failed = stats.toolErrors ? `, ${stats.toolErrors} failed` : '';
    const when: Intl.DateTimeFormatOptions = { dateStyle: 'medium', timeStyle: 'short' };
    return Object.entries({
      Agent: [session.agent, session.model].filter(Boolean).join(' · '),
      Folder: session.folder,
      Branch: session.branch,
      Started: start && new Date(start).toLocaleString(undefined, when),
      Worked: workedMs && formatDuration(workedMs),
      Work: [
        stats.prompts && plural(stats.prompts, 'prompt'),
        stats.toolCalls && plural(stats.toolCalls, 'tool call') + failed,
        stats.subagents && plural(stats.subagents, 'subagent'),
        stats.outputTokens && `${formatCount(stats.outputTokens)} tokens out`,
        costUsd && `$${costUsd.toFixed(2)}`,
      ]
        .filter(Boolean)
        .join(' · '),
      Id: session.nativeIds[0],
    }).filter(([, value]) => value);
  });
</script>

<section class="no-print" aria-label="At a glance">
  <h2 dir="auto">{session.title}</h2>
  <dl class="exchange" id="last-exchange">
    {#if session.lastPrompt}
      <dt>Last prompt</dt>
      <dd dir="auto">{session.lastPrompt}</dd>
    {/if}
    {#if session.lastReply}
      <dt>Last reply</dt>
      <dd dir="auto">{session.lastReply}</dd>
    {/if}
  </dl>
  {#if session.missing.length}
    <p class="notice small">Not imported yet: {session.missing.join('; ')}.</p>
  {/if}
  <dl class="facts small">
    {#each facts as [name, value] (name)}
      <dt>{name}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
  <p class="keys cluster muted small">
    {#each Object.entries(KEYS) as [keys, action] (keys)}
      <span><Keys {keys} /> {action}</span>
    {/each}
  </p>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 14px;
    width: 320px;
    margin-left: 6px;
    padding: 14px var(--gutter);
    overflow: hidden;
    border-left: 1px solid var(--line);
    background: var(--canvas);
    overflow-wrap: anywhere;
  }

  dl,
  dd {
    margin: 0;
  }

  dt {
    color: var(--muted);
    font-size: var(--text-small);
  }

  .exchange:not(:has(dd)) {
    display: none;
  }

  .exchange dd + dt {
    margin-top: 10px;
  }

  .facts {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 12px;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }

  .keys {
    gap: 4px 12px;
    margin-top: auto;
  }

  @media (max-width: 1100px) {
    section {
      width: auto;
      height: 56px;
      margin: 0;
      padding: 8px var(--gutter);
      border-top: 1px solid var(--line);
      border-left: none;
    }

    section > :not(.exchange) {
      display: none;
    }

    .exchange {
      display: grid;
      grid-template-columns: auto 1fr;
      gap: 0 10px;
      align-items: baseline;
      white-space: nowrap;
    }

    .exchange dd + dt {
      margin: 0;
    }

    dd {
      overflow: hidden;
      text-overflow: ellipsis;
    }
  }

  /* A finger opens a row without resting on it. */
  @media (max-width: 760px) and (hover: none) {
    section {
      display: none;
    }
  }
</style>
