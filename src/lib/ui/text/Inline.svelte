<!-- A short piece of log text inside a line of the page. -->
<script lang="ts">
  import { shorten } from '$lib/core/text/shorten';
  import { textHtml } from './html';
  import './text.css';

  const { text }: { text: string } = $props();
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -- made by html.ts, which escapes -->
<span class="log-text">{@html textHtml(shorten(text, 4000))}</span>
