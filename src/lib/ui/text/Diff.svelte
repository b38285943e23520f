<script lang="ts">
  import { diffHtml } from './diff';
  import Paged from './Paged.svelte';

  const { text, lines = 24 }: { text: string; lines?: number } = $props();
</script>

<Paged {text} {lines} toHtml={diffHtml} class="log-block diff" />
