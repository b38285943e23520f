<script lang="ts">
  import { onMount } from 'svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { sessionClient } from '$lib/state/workspace.svelte';
  import { onChange } from '$lib/storage/changes';
  import { SWEPT } from './actions';

  let isOffered = $state(false);

  async function check(): Promise<void> {
    isOffered = await (await sessionClient()).sessionWorker().privacy.hasOlderRules();
  }

  onMount(() => {
    // If storage fails, the banner just stays hidden. Other screens report the failure.
    const ask = (): void => void check().catch(() => {});
    const timer = setTimeout(ask, 1000);
    const stop = onChange(({ ids }) => ids?.includes(SWEPT) && ask());
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
</script>

{#if isOffered}
  <div class="notice cluster">
    <p>This version finds more secrets than the one that stored some of your sessions.</p>
    <CommandButton command="privacy.rules" class="btn small" />
    <button class="btn quiet small" onclick={() => (isOffered = false)}>Not now</button>
  </div>
{/if}
