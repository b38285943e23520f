<script lang="ts">
  import { codeHtml } from './highlight.svelte';
  import Paged from './Paged.svelte';

  interface Props {
    text: string;
    language?: string;
    /** The file's extension chooses the language for syntax colour. */
    path?: string;
    lines?: number;
  }

  const { text, language, path, lines = 12 }: Props = $props();
  const grammar = $derived(language ?? path?.split('.').at(-1));
</script>

<Paged {text} {lines} toHtml={(part) => codeHtml(part, grammar)} class="log-block" />
