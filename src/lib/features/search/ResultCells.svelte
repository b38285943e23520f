<script lang="ts">
  import { untrack } from 'svelte';
  import { homeLabel } from '$lib/core/library/projects';
  import { formatWhen } from '$lib/core/library/recency';
  import { plural } from '$lib/core/text/format';
  import { oneLine } from '$lib/core/text/shorten';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';
  import Diff from '$lib/ui/text/Diff.svelte';
  import HitText from './HitText.svelte';
  import { routeTo } from './open-hit';
  import { results, type ResultRow } from './results.svelte';

  const { row }: { row: ResultRow } = $props();
  const { library } = useApp();

  $effect(() => {
    // A session that was deleted meanwhile loses its rows, so a failure needs no message.
    if (row.kind === 'hit') untrack(() => results.locate(row.session).catch(() => {}));
  });
</script>

{#if row.kind === 'hit'}
  {const hit = $derived(row.hit)}
  <div role="gridcell" class="hit">
    <span class="label muted small truncate" title={hit.label}>
      <span class="number">{hit.number ?? ''}</span>
      {#if hit.inSubagent}<span class="agent">Subagent</span>{/if}
      {#if hit.failed}<span class="danger">Failed</span>{/if}
      <span class={{ maker: hit.isMaker }}>{hit.label}</span>
    </span>
    <div class="found">
      <a
        href={hrefOf(routeTo(row.session, { ...hit, node: hit.event ?? hit.node }))}
        tabindex="-1"
        aria-label={hit.text ? undefined : hit.label}
      >
        <HitText {hit} />
      </a>
      {#if hit.label !== 'Prompt' && hit.label !== 'Title'}
        <p class="asked muted small truncate">
          {#if hit.turn}Turn {hit.turn.number}: <bdi>{hit.turn.label}</bdi>{/if}
        </p>
      {/if}
      {#if hit.diff}
        <Diff text={hit.diff.text} path={hit.paths?.[0]} lines={hit.diff.text.length} />
        {#if hit.diff.more}<p class="muted small">{plural(hit.diff.more, 'more line')}</p>{/if}
      {/if}
    </div>
  </div>
{:else if row.kind === 'session'}
  {const entry = $derived(library.find(row.session))}
  {const facts = $derived([
    entry?.folder && homeLabel(library.homeOf(entry)),
    entry?.agent,
    formatWhen(entry?.end, Date.now()),
  ])}
  <div role="gridcell" class="session">
    <strong class="truncate" dir="auto">{entry?.title}</strong>
    <span class="muted small facts truncate">
      {oneLine(facts.filter(Boolean).join(' · '), 200)}
    </span>
    <span class="muted small count">{plural(row.count, 'hit')}</span>
  </div>
{:else}
  <div role="gridcell" class="more small">Show {row.count.toLocaleString('en')} more</div>
{/if}

<style>
  [role='gridcell'] {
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

  .facts {
    flex: none;
    max-width: 55%;
  }

  .count {
    margin-left: auto;
    white-space: nowrap;
  }

  .label {
    flex: 0 0 130px;
  }

  .number,
  .maker {
    color: var(--text);
    font-weight: 600;
  }

  .found {
    flex: 1;
    min-width: 0;
  }

  /* Its text comes a moment later, and must not push the rows below it. */
  .asked {
    height: 18px;
  }

  .agent {
    color: var(--agent);
  }

  a {
    display: -webkit-box;
    overflow: hidden;
    color: inherit;
    overflow-wrap: anywhere;
    text-decoration: none;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  [role='gridcell'].more {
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

    .facts {
      flex: 1 1 0;
      max-width: none;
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
