<script lang="ts">
  import type { Bar } from '$lib/core/view/timeline';

  interface Props {
    bars: Bar[];
    /** The width of a bar with its gap. */
    pitch: number;
    measure: 'tokens' | 'calls';
    /** The first and last bar of the selection. */
    lit: number[] | undefined;
    pointed: number | undefined;
  }

  const HEIGHT = 34;
  /** Left free for the dot over a bar with a failure. */
  const HEADROOM = 7;
  const LEAST_BAR = 3;

  const { bars, pitch, measure, lit, pointed }: Props = $props();

  const gap = $derived(pitch > 9 ? 2 : 1.25);
  const largest = $derived(bars.reduce((most, bar) => Math.max(most, bar[measure]), 1));
  const topOf = (bar: Bar): number =>
    HEIGHT - LEAST_BAR - (bar[measure] / largest) * (HEIGHT - HEADROOM - LEAST_BAR);

  // In a long session nearly every bar holds a failure, so only the worst fifth stand out.
  const usual = $derived(
    bars.length < 20
      ? 0
      : (bars.map(({ failed }) => failed).sort((a, b) => b - a)[Math.floor(bars.length / 5)] ?? 0),
  );

  type Draw = (x: number, top: number) => string;
  const column: Draw = (x, top) => `M${x} ${HEIGHT}V${top}h${pitch - gap}V${HEIGHT}z`;
  const dot: Draw = (x, top) => `M${x + (pitch - gap) / 2} ${top - 4}h0`;
  const rule: Draw = (x) => `M${x - gap / 2} 0V${HEIGHT}`;

  const path = (draw: Draw, has: (bar: Bar, index: number) => unknown): string =>
    bars.map((bar, index) => (has(bar, index) ? draw(index * pitch, topOf(bar)) : '')).join('');
</script>

<svg height={HEIGHT} aria-hidden="true">
  {#if lit}
    {const [first = 0, last = 0] = $derived(lit)}
    <rect
      class="selection"
      x={first * pitch - 2}
      width={(last - first + 1) * pitch + 4 - gap}
      height={HEIGHT}
      rx="3"
    />
    <path class="plain" d={path(column, (_, index) => index < first || index > last)} />
    <path class="lit" d={path(column, (_, index) => index >= first && index <= last)} />
  {:else}
    <path class="plain" d={path(column, () => true)} />
  {/if}
  <path class="failed" d={path(column, ({ failed }) => failed > usual)} />
  <path class="dots" d={path(dot, ({ failed }) => failed > usual)} />
  <path class="dots few" d={path(dot, ({ failed }) => failed && failed <= usual)} />
  <path class="compacted" d={path(rule, ({ compacted }) => compacted)} />
  <path class="pointed" d={path(column, (_, index) => index === pointed)} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    overflow: visible;
  }

  .selection {
    fill: var(--accent);
    opacity: 0.18;
  }

  .plain {
    fill: var(--line-strong);
  }

  .lit {
    fill: var(--accent);
  }

  .failed {
    fill: color-mix(in srgb, var(--danger) 65%, var(--surface));
  }

  .dots {
    stroke: var(--danger);
    stroke-width: 4;
    stroke-linecap: round;
  }

  .few {
    stroke-width: 2;
  }

  .compacted {
    stroke: var(--muted);
    stroke-dasharray: 3 2;
  }

  .pointed {
    fill: var(--text);
  }
</style>
