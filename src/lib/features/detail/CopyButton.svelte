<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { printable } from '$lib/core/text/markdown';
  import { useApp } from '$lib/state/app.svelte';

  /** `what` is like "the reply". */
  const { text, what }: { text: string; what: string } = $props();
  const app = useApp();
</script>

<button
  class="btn quiet icon small"
  aria-label="Copy {what}"
  title="Copy {what}"
  onclick={() => app.copy(printable(text), what)}
>
  <Copy size={13} />
</button>
