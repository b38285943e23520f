<script lang="ts">
  import { markdownHtml } from './markdown';
  import Paged from './Paged.svelte';

  const { text, lines = 0 }: { text: string; lines?: number } = $props();
</script>

<Paged {text} {lines} size={24_000} toHtml={markdownHtml} class="markdown" />
