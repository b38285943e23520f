<script lang="ts">
  import type { Bar } from '$lib/core/view/timeline';

  interface Props {
    bars: Bar[];
    /** The width of a bar. */
    pitch: number;
    measure: 'tokens' | 'calls';
    /** The first and last bar of the selection. */
    lit: number[] | undefined;
    pointed: number | undefined;
  }

  const HEIGHT = 26;
  /** Left free for the marks. */
  const HEADROOM = 9;

  const { bars, pitch, measure, lit, pointed }: Props = $props();

  const largest = $derived(bars.reduce((most, bar) => Math.max(most, bar[measure]), 1));
  const topOf = (bar: Bar): number => HEIGHT - 1 - (bar[measure] / largest) * (HEIGHT - HEADROOM);
  const area = $derived(
    `M0 ${HEIGHT}${bars.map((bar) => `V${topOf(bar)}h${pitch}`).join('')}V${HEIGHT}z`,
  );

  /** One path with `shape` at the middle of each bar that passes. */
  const marks = (shape: string, has: (bar: Bar, index: number) => unknown): string =>
    bars
      .map((bar, index) => (has(bar, index) ? `M${(index + 0.5) * pitch} ${shape}` : ''))
      .join('');
</script>

<svg height={HEIGHT} aria-hidden="true">
  <path class="area" d={area} />
  {#if lit}
    {const [first = 0, last = 0] = $derived(lit)}
    <rect
      class="selection"
      x={first * pitch}
      width={(last - first + 1) * pitch}
      height={HEIGHT}
      rx="2"
    />
  {/if}
  <path class="compacted" d={marks(`0V${HEIGHT}`, ({ compacted }) => compacted)} />
  <path class="failed" d={marks(`${HEIGHT}v-3`, ({ failed }) => failed)} />
  <path class="shipped" d={marks('12h0', ({ shipped }) => shipped)} />
  <path class="troubled" d={marks('1l3 6h-6z', ({ troubled }) => troubled)} />
  <path class="pointed" d={marks(`0V${HEIGHT}`, (_, index) => index === pointed)} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    overflow: visible;
  }

  .area {
    fill: color-mix(in srgb, var(--line-strong) 60%, transparent);
  }

  .selection {
    fill: var(--accent);
    opacity: 0.22;
  }

  .shipped {
    stroke: var(--accent);
    stroke-width: 5;
    stroke-linecap: round;
  }

  .failed {
    stroke: var(--danger);
    stroke-width: 2;
  }

  .troubled {
    fill: var(--danger);
  }

  .compacted {
    stroke: var(--muted);
    stroke-dasharray: 2 2;
  }

  .pointed {
    stroke: var(--text);
  }
</style>
