<script lang="ts">
  import { formatCount, plural } from '$lib/core/text/format';
  import { pathTo } from '$lib/core/view/shape';
  import { barsOf, momentsOf, momentsUnder, type Bar } from '$lib/core/view/timeline';
  import type { SessionProps } from '$lib/state/feature';
  import Bars from './Bars.svelte';

  const FEWEST_MOMENTS = 4;
  const PITCH = { least: 5, most: 28 };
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
  const bars = $derived(barsOf(moments, Math.max(1, Math.floor(width / PITCH.least))));
  const pitch = $derived(Math.min(width / bars.length, PITCH.most));
  const peak = $derived(bars.reduce((most, { tokens }) => Math.max(most, tokens), 0));
  const barAt = (moment: number): number => bars.findIndex(({ to }) => to > moment);
  const lit = $derived(
    momentsUnder(moments, pathTo(session.shape.byId, session.selected?.id))?.map(barAt),
  );
  const at = $derived(Math.min(pointed ?? lit?.[0] ?? 0, bars.length - 1));
  const bar = $derived(bars[at]);

  function describe({ target: { node }, tokens, calls, failed, compacted }: Bar): string {
    return [
      tokens ? `${formatCount(tokens)} tokens` : calls && plural(calls, 'call'),
      failed && `${failed} failed`,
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

{#if moments.length >= FEWEST_MOMENTS && bar}
  <div class="timeline">
    <p class="legend muted" aria-hidden="true">
      {#if pointed === undefined}
        <span class="truncate">
          {peak ? `Context size, up to ${formatCount(peak)} tokens` : 'Tool calls over time'}
        </span>
        {#if bars.some(({ failed }) => failed)}<span><i class="failed"></i>failed</span>{/if}
        {#if bars.some(({ compacted }) => compacted)}<span>
            <i class="compacted"></i>compacted
          </span>{/if}
      {:else}
        <span class="truncate reading">{describe(bar)}</span>
      {/if}
    </p>
    <div
      class="track"
      role="slider"
      tabindex="0"
      aria-label="Timeline. Enter goes to the step"
      aria-valuemin={1}
      aria-valuemax={bars.length}
      aria-valuenow={at + 1}
      aria-valuetext={describe(bar)}
      bind:clientWidth={width}
      onpointermove={point}
      onpointerleave={() => (pointed = undefined)}
      onblur={() => (pointed = undefined)}
      onkeydown={press}
      onclick={(event) => {
        point(event);
        go();
      }}
    >
      <Bars
        {bars}
        {pitch}
        {lit}
        measure={peak ? 'tokens' : 'calls'}
        pointed={pointed === undefined ? undefined : at}
      />
    </div>
  </div>
{/if}

<style>
  .legend {
    display: flex;
    gap: 12px;
    font-size: 11px;
    line-height: 15px;
    white-space: nowrap;
  }

  .reading {
    color: var(--text);
  }

  i {
    display: inline-block;
    margin-right: 5px;
  }

  .failed {
    width: 5px;
    height: 5px;
    border-radius: 50%;
    background: var(--danger);
    vertical-align: 1px;
  }

  .compacted {
    height: 10px;
    border-left: 1.5px dashed var(--muted);
    vertical-align: -1px;
  }

  .track {
    border-radius: 3px;
    cursor: pointer;
  }
</style>
