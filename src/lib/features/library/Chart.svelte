<script lang="ts">
  import { chartOf } from '$lib/core/library/chart';
  import Segmented from '$lib/ui/Segmented.svelte';
  import type { LibraryList } from './list.svelte';

  const { list, format }: { list: LibraryList; format: (value: number) => string } = $props();

  const SPLITS = [
    { value: 'project', label: 'Project' },
    { value: 'agent', label: 'Agent' },
    { value: 'model', label: 'Model' },
  ] as const;
  const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };
  /** The room in pixels that a label under the bars needs. */
  const LABEL_WIDTH = 64;

  const chart = $derived(
    chartOf(list.activities, list.range, list.place.measure, list.place.split),
  );
  const bars = $derived(chart?.bars ?? []);
  const filled = $derived(bars.filter(({ total }) => total));
  const highest = $derived(Math.max(...bars.map(({ total }) => total)));

  let width = $state(0);
  const labelStep = $derived(
    bars.length < 8 ? 1 : Math.ceil((bars.length * LABEL_WIDTH) / (width || 1)),
  );

  /** The start of the bar under the pointer or the keyboard. The legend gives its values. */
  let pointed: number | undefined = $state();
  const shown = $derived(filled.find(({ from }) => from === pointed));

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const by = STEPS[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + by]?.focus();
  }
</script>

{#if chart}
  <div class="chart" data-testid="library-chart">
    <div class="plot">
      <p class="muted small" aria-hidden="true">
        {#if shown}{shown.title} · <strong>{format(shown.total)}</strong>
        {:else if filled.length}By {chart.unit}, up to {format(highest)}
        {:else}Nothing to draw{/if}
      </p>
      <div
        class="bars"
        role="toolbar"
        tabindex="-1"
        aria-label="By {chart.unit}"
        onkeydown={step}
        bind:clientWidth={width}
      >
        {#each bars as bar, at (bar.from)}
          {const { from, until, values, total } = $derived(bar)}
          <div class="slot">
            {#if total}
              <button
                tabindex={bar === (shown ?? filled.at(-1)) ? 0 : -1}
                aria-label="{bar.title}: {format(total)}. {chart.series
                  .flatMap(({ name }, index) =>
                    values[index] ? `${name} ${format(values[index])}` : [],
                  )
                  .join(', ')}"
                onclick={() => chart.unit !== 'hour' && list.choose({ period: { from, until } })}
                onpointerenter={() => (pointed = from)}
                onpointerleave={() => (pointed = undefined)}
                onfocus={() => (pointed = from)}
                onblur={() => (pointed = undefined)}
              >
                <span class="bar" style:height="{(100 * total) / highest}%">
                  {#each values as value, index (index)}
                    {#if value}<span data-series={index} style:flex-grow={(100 * value) / total}
                      ></span>{/if}
                  {/each}
                </span>
              </button>
            {/if}
            {#if (bars.length - 1 - at) % labelStep === labelStep >> 1}
              <span class="label muted" aria-hidden="true">{bar.label}</span>
            {/if}
          </div>
        {/each}
      </div>
    </div>
    <div class="legend small">
      <Segmented
        label="Split by"
        options={SPLITS}
        value={list.place.split}
        onchange={(split) => (list.place.split = split)}
      />
      <ul>
        {#each chart.series as { name, total }, index (index)}
          {const value = $derived(shown ? shown.values[index] : total)}
          <li>
            <span class="key" data-series={index}></span>
            <bdi class="truncate" title={name}>{name}</bdi>
            <span class="muted value">{value ? format(value) : ''}</span>
          </li>
        {/each}
      </ul>
    </div>
  </div>
{/if}

<style>
  .chart {
    display: flex;
    flex: 1;
    gap: 8px 24px;
    min-width: 0;
  }

  .plot {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
    height: 128px;
    padding-top: 3px;
  }

  strong {
    color: var(--text);
  }

  .bars {
    display: flex;
    flex: 1;
    margin-bottom: 18px;
    border-bottom: 1px solid var(--line-strong);
    outline: none;
  }

  .slot {
    position: relative;
    flex: 1;
    min-width: 0;
  }

  button {
    position: absolute;
    inset: 0;
    width: 100%;
    padding: 0;
    border: none;
    border-radius: 3px 3px 0 0;
    background: none;
    cursor: pointer;
  }

  button:hover {
    background: var(--hover);
  }

  .bar {
    position: absolute;
    inset: auto 14% 0;
    display: flex;
    flex-direction: column-reverse;
    gap: 1px;
    max-width: 44px;
    min-height: 2px;
    margin: auto;
    overflow: hidden;
    border-radius: 2px 2px 0 0;
  }

  .bar:has(:nth-child(2)) {
    min-height: 6px;
  }

  .label {
    position: absolute;
    top: calc(100% + 3px);
    left: 50%;
    font-size: 11px;
    white-space: nowrap;
    translate: -50%;
  }

  .legend {
    --control: 26px;

    flex: none;
    width: 200px;
  }

  ul {
    margin: 8px 0 0;
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 18px;
  }

  .key {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }

  .value {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  [data-series] {
    background: light-dark(#b3b9ae, #5f6862);
    print-color-adjust: exact;
  }

  [data-series='0'] {
    background: var(--accent);
  }

  [data-series='1'] {
    background: light-dark(#c9a74f, #d3b262);
  }

  [data-series='2'] {
    background: light-dark(#84b89b, #35775a);
  }

  [data-series='3'] {
    background: light-dark(#7570c0, #9793e0);
  }

  @container totals (max-width: 460px) {
    .chart {
      flex-direction: column;
      padding: 0 10px 4px;
    }

    .plot {
      flex: none;
      height: 104px;
    }

    .legend {
      width: auto;
    }

    ul {
      display: flex;
      flex-wrap: wrap;
      gap: 0 14px;
    }

    li {
      max-width: 100%;
    }
  }
</style>
