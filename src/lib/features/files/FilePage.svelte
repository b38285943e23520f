<!-- Some lines of a whole file. Each run that the session wrote stands under its turn and prompt. -->
<script lang="ts">
  import type { WholeFile } from '$lib/core/files/blame';
  import { oneLine, shorten } from '$lib/core/text/shorten';
  import type { SessionProps } from '$lib/state/feature';
  import { codeLines } from '$lib/ui/text/diff';
  import Inline from '$lib/ui/text/Inline.svelte';

  interface Props extends SessionProps {
    file: WholeFile;
    path: string;
    from: number;
    count: number;
  }

  const { session, file, path, from, count }: Props = $props();
  const LONGEST_LINE = 2000;

  const html = $derived.by(() => {
    const lines = file.lines
      .slice(from, from + count)
      .map((line) => ({ text: shorten(line, LONGEST_LINE) }));
    const width = String(file.lines.length).length;
    return codeLines(lines, path.split('.').at(-1)).map(
      (code, index) =>
        `<span class="line" data-numbers="${String(from + index + 1).padStart(width)}"><span>${code}\n</span></span>`,
    );
  });
  const runs = $derived(
    file.runs.flatMap((run, index) => {
      const [start, end] = [
        run.from - from,
        (file.runs[index + 1]?.from ?? file.lines.length) - from,
      ];
      if (end <= 0 || start >= count) return [];
      return {
        start,
        author: file.authors[run.author],
        code: html.slice(Math.max(start, 0), end).join(''),
      };
    }),
  );
</script>

{#each runs as { start, author, code } (start)}
  <div class={['run', author?.kind]}>
    {#if start >= 0 && author?.kind === 'turn'}
      <button
        class="by"
        title={author.prompt}
        onclick={() => author.node && session.goTo(author.node, { tab: 'transcript' })}
      >
        <b>Turn {author.turn}</b>
        <span class="truncate"><Inline text={oneLine(author.prompt ?? '', 200)} /></span>
        <span class="step">{author.step}</span>
      </button>
    {:else if start >= 0 && author?.kind === 'outside'}
      <p class="by">Not from a logged edit</p>
    {/if}
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- made by html.ts, which escapes -->
    {@html code}
  </div>
{/each}

<style>
  .run {
    border-left: 3px solid transparent;
    white-space: normal;
  }

  .run :global(.line) {
    padding-left: 6px;
    white-space: pre-wrap;
  }

  .turn {
    border-color: var(--accent);
    background: var(--surface);
  }

  .outside {
    border-color: var(--warn-line);
  }

  .by {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: 24px;
    padding: 0 9px 0 6px;
    border: 0;
    outline-offset: -2px;
    background: var(--warn-soft);
    color: var(--muted);
    font: 11.5px var(--font);
    white-space: nowrap;
  }

  button.by {
    background: var(--accent-soft);
    cursor: pointer;
  }

  button.by:hover {
    color: var(--text);
  }

  b {
    color: var(--accent);
    font-weight: 600;
  }

  .step {
    margin-left: auto;
  }
</style>
