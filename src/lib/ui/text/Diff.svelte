<!-- Unified hunks, with syntax colour, and with line numbers where a hunk's header gives them. -->
<script lang="ts">
  import { diffLines } from '$lib/core/transcript/diffs';
  import { diffHtml } from './diff';
  import Paged from './Paged.svelte';

  interface Props {
    text: string;
    /** The file's extension chooses the language for syntax colour. */
    path?: string;
    lines?: number;
  }

  const { text, path, lines = 24 }: Props = $props();
  const toHtml = (part: string, start: number): string =>
    diffHtml(diffLines(text, part, start), path?.split('.').at(-1));
</script>

<Paged {text} {lines} {toHtml} class="log-block diff" />
