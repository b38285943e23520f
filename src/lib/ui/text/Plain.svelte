<!-- Words as they were typed, with no markup read into them. -->
<script lang="ts">
  import { stripTerminalCodes } from '$lib/core/text/shorten';
  import { textHtml } from './html';
  import Paged from './Paged.svelte';

  const { text, lines = 0 }: { text: string; lines?: number } = $props();
</script>

<Paged {text} {lines} toHtml={(part) => textHtml(stripTerminalCodes(part))} class="plain" />
