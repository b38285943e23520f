<script lang="ts">
  import { formatBytes } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { coalesced } from '$lib/state/serial';

  const app = useApp();
  let use: { bytes: number; kept: boolean } | undefined = $state.raw();

  const measure = coalesced(async () => {
    const { storage } = navigator;
    const [{ usage = 0 }, kept] = await Promise.all([storage.estimate(), storage.persisted()]);
    use = { bytes: usage, kept };
  });

  async function keep(): Promise<void> {
    if (!(await navigator.storage.persist()))
      app.toast(
        'The browser declined, so it may clear the library when the disk runs low. It usually agrees once Coppice is installed or bookmarked.',
      );
    await measure();
  }

  $effect(() => {
    if (app.library.sessions.length) void app.attempt(measure);
  });
</script>

{#if use}
  <p class="muted" data-testid="storage-use">
    {formatBytes(use.bytes)} stored ·
    {#if use.kept}
      kept by the browser
    {:else}
      <button onclick={() => app.attempt(keep)}>Ask the browser to keep it</button>
    {/if}
  </p>
{/if}

<style>
  button {
    padding: 0;
    border: none;
    background: none;
    color: var(--accent);
    text-decoration: underline;
    cursor: pointer;
  }
</style>
