<script lang="ts">
  import { formatWhen } from '$lib/core/library/recency';
  import { baseName, plural } from '$lib/core/text/format';
  import { oneLine } from '$lib/core/text/shorten';
  import { useApp } from '$lib/state/app.svelte';
  import type { LibraryEntry } from '$lib/state/library.svelte';
  import { hrefOf } from '$lib/state/url';
  import HitText from './HitText.svelte';
  import { routeTo } from './open-hit';
  import type { ResultRow } from './results.svelte';

  const { row }: { row: ResultRow } = $props();
  const { library } = useApp();
</script>

{#if row.kind === 'hit'}
  {const hit = $derived(row.hit)}
  <div role="gridcell" class="hit">
    <span class="label muted small truncate" title={hit.label}>
      {#if hit.inSubagent}<span class="agent">Subagent</span>{/if}
      {hit.number ?? ''}
      {#if hit.failed}<span class="danger">Failed</span>{/if}
      {hit.label}
    </span>
    <a
      href={hrefOf(routeTo(row.session, hit))}
      tabindex="-1"
      aria-label={hit.text ? undefined : hit.label}
    >
      <HitText {hit} />
    </a>
  </div>
{:else if row.kind === 'session'}
  {const { title, folder, agent, end }: Partial<LibraryEntry> = $derived(
    library.find(row.session) ?? {},
  )}
  {const facts = $derived([folder && baseName(folder), agent, formatWhen(end, Date.now())])}
  <div role="gridcell" class="session">
    <strong class="truncate" dir="auto">{title}</strong>
    <span class="muted small facts">{oneLine(facts.filter(Boolean).join(' · '), 200)}</span>
    <span class="muted small count">{plural(row.count, 'hit')}</span>
  </div>
{:else}
  <div role="gridcell" class="more small">Show {row.count.toLocaleString('en')} more</div>
{/if}

<style>
  div {
    display: flex;
    align-items: baseline;
    gap: 0 10px;
    padding: 4px 10px;
  }

  .session {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  :global([aria-rowindex='1']) > .session {
    border-color: transparent;
  }

  .facts,
  .count {
    white-space: nowrap;
  }

  .count {
    margin-left: auto;
  }

  .label {
    flex: 0 0 130px;
  }

  .agent {
    color: var(--agent);
  }

  a {
    display: -webkit-box;
    flex: 1;
    overflow: hidden;
    color: inherit;
    overflow-wrap: anywhere;
    text-decoration: none;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .more {
    padding: 2px 0 6px 150px;
    color: var(--accent);
    font-weight: 500;
  }

  @container (max-width: 600px) {
    .hit,
    .session {
      flex-wrap: wrap;
    }

    .label,
    strong {
      flex-basis: 100%;
    }

    a {
      -webkit-line-clamp: 3;
      line-clamp: 3;
    }

    .more {
      padding-left: 10px;
    }
  }
</style>
