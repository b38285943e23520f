<!-- The period's totals. Each is also the switch that makes the chart draw it. -->
<script lang="ts">
  import { describeGap, formatCost, formatUsd } from '$lib/core/cost/cost';
  import { formatWork } from '$lib/core/library/activity';
  import type { Measure } from '$lib/core/library/chart';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import Chart from './Chart.svelte';
  import type { LibraryList } from './list.svelte';

  const { list }: { list: LibraryList } = $props();
  const { prices } = useApp();

  const { sessions, workedMs, pullRequests, cost, incomplete, shared } = $derived(list.totals);
  const count = (value: number): string => value.toLocaleString('en');
  const FORMATS = { sessions: count, workedMs: formatWork, pullRequests: count, cost: formatUsd };

  const tiles: { measure: Measure; value?: number; text?: string; label: string }[] = $derived([
    { measure: 'sessions', value: sessions, label: sessions === 1 ? 'session' : 'sessions' },
    { measure: 'workedMs', value: workedMs, label: 'of work' },
    {
      measure: 'pullRequests',
      value: pullRequests,
      label: pullRequests === 1 ? 'pull request' : 'pull requests',
    },
    {
      measure: 'cost',
      value: cost.usd,
      text: formatCost(cost) || (prices.list && cost.gaps.length ? 'Unknown' : '–'),
      label:
        cost.usd === undefined ? 'cost' : cost.isEstimate ? 'estimate at API prices' : 'as logged',
    },
  ]);
</script>

<section aria-label="Totals">
  <div class="figures">
    <div class="tiles" role="group" aria-label="What the chart shows">
      {#each tiles as { measure, value, text, label } (measure)}
        <button
          aria-pressed={list.place.measure === measure}
          onclick={() => (list.place.measure = measure)}
        >
          <data data-testid="total-{measure}" {value}>{text ?? FORMATS[measure](value ?? 0)}</data>
          <span class="muted small">{label}</span>
        </button>
      {/each}
    </div>
    <Chart {list} format={FORMATS[list.place.measure]} />
  </div>
  {#if (prices.list && incomplete) || shared}
    <div class="notes muted small" data-testid="totals-note">
      {#if prices.list && incomplete}
        <details>
          <summary>The cost leaves out all or part of {plural(incomplete, 'session')}</summary>
          <ul>
            {#each cost.gaps as gap (gap)}
              {const { length } = $derived(
                list.activities.filter(({ cost }) => cost.gaps.includes(gap)),
              )}
              <li>{plural(length, 'session')}: {describeGap(gap, cost)}</li>
            {/each}
          </ul>
        </details>
        {#if cost.unpriced.length}
          <CommandButton command="prices.edit" class="link no-print">Set a price</CommandButton>
        {/if}
      {/if}
      {#if shared}<p>Time, pull requests and cost leave out {plural(shared, 'shared tree')}</p>{/if}
    </div>
  {/if}
</section>

<style>
  section {
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    container: totals / inline-size;
  }

  .figures {
    display: flex;
    gap: 12px 28px;
    padding: 10px 18px 10px 10px;
  }

  .tiles {
    display: grid;
    flex: none;
    grid-template-columns: 1fr 1fr;
    gap: 2px;
  }

  .tiles button {
    display: grid;
    align-content: center;
    padding: 6px 12px;
    border: none;
    border-radius: var(--radius);
    outline-offset: -2px;
    background: none;
    text-align: left;
    white-space: nowrap;
    cursor: pointer;
  }

  .tiles button:hover {
    background: var(--hover);
  }

  .tiles [aria-pressed='true'] {
    background: var(--canvas);
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }

  data {
    font-size: 21px;
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }

  .notes {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px 14px;
    padding: 6px 22px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  summary {
    cursor: pointer;
  }

  ul {
    margin: 4px 0;
    padding-left: 28px;
  }

  @container totals (max-width: 680px) {
    .figures {
      flex-direction: column;
      padding: 8px;
    }

    .notes {
      padding-inline: 12px;
    }
  }
</style>
