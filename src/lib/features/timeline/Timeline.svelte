<script lang="ts">
  import { formatCount, plural } from '$lib/core/text/format';
  import { pathTo } from '$lib/core/view/shape';
  import { barsOf, momentsOf, momentsUnder, type Bar } from '$lib/core/view/timeline';
  import type { SessionProps } from '$lib/state/feature';
  import Chart from './Chart.svelte';

  const FEWEST_MOMENTS = 4;
  /** The narrowest bar, in pixels. */
  const LEAST_PITCH = 4;
  const STEPS = new Map([
    ['ArrowRight', 1],
    ['ArrowUp', 1],
    ['ArrowLeft', -1],
    ['ArrowDown', -1],
    ['PageUp', 10],
    ['PageDown', -10],
    ['End', Infinity],
    ['Home', -Infinity],
  ]);

  const { session }: SessionProps = $props();

  let width = $state(0);
  /** The bar under the pointer or the keyboard's cursor. */
  let pointed: number | undefined = $state();

  const moments = $derived(momentsOf(session.nodes));
  const bars = $derived(barsOf(moments, Math.max(1, Math.floor(width / LEAST_PITCH))));
  const pitch = $derived(width / bars.length);
  const peak = $derived(bars.reduce((most, { tokens }) => Math.max(most, tokens), 0));
  const barAt = (moment: number): number => bars.findIndex(({ to }) => to > moment);
  const lit = $derived(
    momentsUnder(moments, pathTo(session.shape.byId, session.selected?.id))?.map(barAt),
  );
  const at = $derived(Math.min(pointed ?? lit?.[0] ?? 0, bars.length - 1));
  const bar = $derived(bars[at]);

  function describe({ target: { node }, tokens, calls, failed, compacted, shipped }: Bar): string {
    return [
      tokens ? `${formatCount(tokens)} in context` : calls && plural(calls, 'call'),
      failed && `${failed} failed`,
      shipped && (node.pullRequests?.length ? 'pull request' : 'commit'),
      compacted && node.kind !== 'compaction' && 'compacted',
      `${node.number ?? ''} ${node.label}`,
    ]
      .filter(Boolean)
      .join(' · ');
  }

  function point({ clientX, currentTarget }: MouseEvent & { currentTarget: Element }): void {
    pointed = Math.max(
      0,
      Math.floor((clientX - currentTarget.getBoundingClientRect().left) / pitch),
    );
  }

  function go(): void {
    if (bar) session.goTo(bar.target.node.id);
  }

  function press(event: KeyboardEvent): void {
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS.get(event.key);
    if (step) pointed = Math.max(0, Math.min(at + step, bars.length - 1));
    else if (event.key === 'Enter' || event.key === ' ') go();
    else return;
    event.preventDefault();
  }
</script>

<!-- It keeps its room while it is empty, so that a growing session moves nothing. -->
<div class="timeline" bind:clientWidth={width}>
  {#if moments.length >= FEWEST_MOMENTS && bar}
    <div
      class="track"
      role="slider"
      tabindex="0"
      aria-label="Timeline. Enter goes to the step"
      aria-valuemin={1}
      aria-valuemax={bars.length}
      aria-valuenow={at + 1}
      aria-valuetext={describe(bar)}
      onpointermove={point}
      onpointerleave={() => (pointed = undefined)}
      onblur={() => (pointed = undefined)}
      onkeydown={press}
      onclick={(event) => {
        point(event);
        go();
      }}
    >
      <Chart
        {bars}
        {pitch}
        {lit}
        measure={peak ? 'tokens' : 'calls'}
        pointed={pointed === undefined ? undefined : at}
      />
    </div>
    {#if pointed !== undefined}
      <div class="tip small" aria-hidden="true">
        <p class="truncate">{describe(bar)}</p>
        <p class="muted">
          {peak ? `Context, up to ${formatCount(peak)} tokens` : 'Calls'} ·
          <span class="shipped">●</span> shipped · <span class="danger">▲</span> trouble ·
          <span class="danger">╻</span> failed · ┆ compacted
        </p>
      </div>
    {/if}
  {/if}
</div>

<style>
  .timeline {
    position: relative;
    flex: 4 1 40px;
    min-width: 0;
    height: 26px;
    margin-left: 8px;
  }

  .track {
    border-radius: 3px;
    cursor: pointer;
  }

  .tip {
    position: absolute;
    z-index: 20;
    top: calc(100% + 6px);
    right: 0;
    width: min(400px, 100vw - 24px);
    padding: 5px 9px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    pointer-events: none;
  }

  .shipped {
    color: var(--accent);
  }

  @media (max-width: 600px) {
    .timeline {
      flex-basis: 70%;
      order: 1;
      margin: 0;
    }
  }

  @media (max-height: 480px) {
    .timeline {
      display: none;
    }
  }
</style>
