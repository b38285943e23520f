<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import Terminal from '$lib/ui/text/Terminal.svelte';

  const props: SessionProps & { call: string; status?: string } = $props();
  const { settings } = useApp();

  // Derived, so that new props for the same call do not ask the worker again.
  const { call, status, session } = $derived(props);
  const preview = new Query(() => {
    const [id, about, lines] = [session.id, call, settings.values.runOutputLines];
    return { about, status, ask: (worker) => worker.detail.preview(id, about, lines) };
  });
</script>

{#if preview.problem}<p class="danger small">{preview.problem}</p>{/if}
{#if preview.value}
  {const { args, output, cut } = $derived(preview.value)}
  {#each args as arg, index (index)}
    <p class="mono muted"><Inline text={arg} /></p>
  {/each}
  {#if output}<div class="output"><Terminal text={output} lines={0} /></div>{/if}
  {#if cut}<p class="muted small">{cut}</p>{/if}
{/if}

<style>
  .output {
    margin-top: 3px;
  }
</style>
