<!-- How safe the library is, since it may be the only copy. -->
<script lang="ts">
  import { formatWhen } from '$lib/core/library/recency';
  import { formatBytes } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { coalesced } from '$lib/state/serial';
  import { isUnderSevenDayRule } from './safari';

  const { now }: { now: number } = $props();
  const app = useApp();
  const { lastBackup } = $derived(app.settings.values);
  let use: { bytes?: number; kept?: boolean } = $state.raw({});

  // Some browsers have only a part of `navigator.storage`, or none. They leave its line out.
  const measure = coalesced(async () => {
    const { storage } = navigator;
    const [estimate, kept] = await Promise.all([storage?.estimate?.(), storage?.persisted?.()]);
    use = { bytes: estimate?.usage, kept };
  });

  async function keep(): Promise<void> {
    if (!(await navigator.storage.persist()))
      app.toast(
        'The browser declined, so it may clear the library when the disk runs low. It usually agrees once Coppice is installed or bookmarked.',
      );
    await measure();
  }

  $effect(() => {
    if (app.library.sessions.length) measure().catch(() => {});
  });
</script>

<div class="safekeeping muted small no-print">
  <p data-testid="last-backup">
    {lastBackup
      ? `Last backup: ${formatWhen(lastBackup, Math.max(now, lastBackup))}`
      : 'No backup yet'} ·
    <CommandButton command="backup.make" class="link">Back up now</CommandButton>
  </p>
  {#if use.bytes !== undefined}
    <p data-testid="storage-use">
      {formatBytes(use.bytes)} stored{use.kept ? ', kept by the browser' : ''}.
      {#if use.kept === false}
        <button class="link" onclick={() => app.attempt(keep)}>Ask the browser to keep it</button>
      {/if}
    </p>
  {/if}
  {#if isUnderSevenDayRule()}
    <p>Safari deletes it after seven days without a visit, unless you install Coppice.</p>
  {/if}
</div>

<style>
  .safekeeping {
    display: grid;
    gap: 6px;
  }
</style>
