<script lang="ts">
  import Paged from './Paged.svelte';
  import { terminalHtml } from './terminal';

  const { text, lines = 12 }: { text: string; lines?: number } = $props();
</script>

<Paged {text} {lines} toHtml={terminalHtml} class="log-block" />
