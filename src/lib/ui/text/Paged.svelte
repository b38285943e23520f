<!-- A text of any length: folded to its first lines, and in parts once unfolded. -->
<script lang="ts">
  import {
    countLines,
    countParts,
    firstLines,
    partAt,
    partOfText,
    startOfPart,
  } from '$lib/core/transcript/pages';
  import { formatCount, plural } from '$lib/core/text/format';
  import { useSought } from './sought';
  import './text.css';

  interface Props {
    text: string;
    /** Must escape the text that it is given. `start` is where that part begins in the whole. */
    toHtml: (part: string, start: number) => string;
    class: string;
    /** Fold it to this many lines; 0 for no fold. */
    lines: number;
    /** Characters in one part. */
    size?: number;
  }

  const { text: given, toHtml, class: look, lines, size = 12_000 }: Props = $props();
  const sought = useSought();
  /** A fold that hides less than this is not worth its button. */
  const SPARE_LINES = 2;

  // Derived, so that an equal text loaded again draws nothing anew.
  const text = $derived(given);
  const folds = $derived(lines > 0 && firstLines(text, lines + SPARE_LINES).length < text.length);
  const found = $derived.by(() => {
    const pattern = sought();
    return pattern ? text.search(pattern) : -1;
  });
  let open = $derived(found >= 0);
  let part = $derived(partAt(text, size, Math.max(found, 0)));
  const parts = $derived(countParts(text, size));
  const folded = $derived(folds && !open);
  const html = $derived(
    folded
      ? toHtml(firstLines(text, lines), 0)
      : toHtml(partOfText(text, size, part), startOfPart(text, size, part)),
  );
  const extent = $derived.by(() => {
    const count = parts > 1 ? 0 : countLines(text);
    return count > lines ? plural(count, 'line') : `${formatCount(text.length)} characters`;
  });

  let box: HTMLElement | undefined = $state();

  function turnTo(index: number): void {
    part = Math.max(0, Math.min(index, parts - 1));
    box?.scrollIntoView({ block: 'start' });
  }
</script>

<div class="paged" bind:this={box}>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- made by html.ts, which escapes -->
  <div class={['log-text', look]}>{@html html}</div>
  {#if folds || parts > 1}
    <div class="more small muted">
      {#if folds}
        <button class="link" aria-expanded={open} onclick={() => (open = !open)}>
          {open ? 'Show less' : `Show all ${extent}`}
        </button>
      {/if}
      {#if !folded && parts > 1}
        <span role="status">Part {part + 1} of {parts.toLocaleString('en')}</span>
        {#each [['Previous', part - 1], ['Next', part + 1], ['Last', parts - 1]] as const as [name, index] (name)}
          {const possible = $derived(index !== part && index >= 0 && index < parts)}
          <button class="link" aria-disabled={!possible} onclick={() => possible && turnTo(index)}>
            {name}
          </button>
        {/each}
      {/if}
    </div>
  {/if}
</div>

<style>
  .paged {
    min-width: 0;
  }

  .more {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 12px;
  }

  .link {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    cursor: pointer;
  }

  .link[aria-disabled='true'] {
    color: var(--muted);
    cursor: default;
  }
</style>
