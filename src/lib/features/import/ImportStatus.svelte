<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import { formatBytes } from '$lib/core/text/format';
  import { isPartial } from '$lib/state/report';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';

  const { importer } = useApp();
  const { status, message, progress, report } = $derived(importer);

  const working = $derived(status === 'working');
  const lostFiles = $derived(
    !!report?.files.some(({ status }) => status === 'refused' || status === 'deleted') ||
      !!report?.files.some(isPartial),
  );
  const stays = $derived(working || status === 'failed' || lostFiles);
  const worthReport = $derived(
    !!report &&
      (report.sessions.length > 1 ||
        report.files.some((file) => file.problemCount || file.message || file.caveat) ||
        lostFiles),
  );

  let shown = $state(false);
  $effect(() => {
    shown = !!message && !!status;
    if (stays) return;
    const timer = setTimeout(() => (shown = false), worthReport ? 8000 : 3000);
    return () => clearTimeout(timer);
  });
</script>

<aside
  class={['no-print', shown ? 'card' : 'sr-only quiet']}
  aria-label="Import"
  data-testid="import-status"
  data-state={status}
>
  {#if status === 'failed' || lostFiles}
    <CircleAlert size={16} class="danger" />
  {:else if status === 'done'}
    <Check size={16} color="var(--accent)" />
  {/if}
  <p role="status">{message}</p>
  {#if working}
    {#if progress?.bytesTotal}
      <progress aria-label="Read so far" value={progress.bytesRead} max={progress.bytesTotal}
      ></progress>
      <span class="muted small">
        {#if progress.filesTotal > 1}
          {progress.filesRead} of {progress.filesTotal} files
        {:else}
          {formatBytes(progress.bytesTotal)}
        {/if}
      </span>
    {/if}
    <CommandButton command="import.cancel" class="btn small">Cancel</CommandButton>
  {:else if shown}
    {#if worthReport}
      <CommandButton command="import.report" class="btn small">Report</CommandButton>
    {/if}
    {#if stays}
      <button class="btn quiet icon small" aria-label="Dismiss" onclick={() => (shown = false)}>
        <X size={14} />
      </button>
    {/if}
  {/if}
</aside>

{#if importer.upgraded !== undefined && !shown}
  <aside class="card no-print" aria-label="Upgrade">
    <p role="status">Updating your library for this version. You can keep working.</p>
    <progress aria-label="Updated so far" value={importer.upgraded}></progress>
  </aside>
{/if}

<style>
  .card {
    position: fixed;
    z-index: 40;
    inset: auto auto 12px 12px;
    display: flex;
    align-items: center;
    gap: 10px;
    width: fit-content;
    max-width: min(560px, 100vw - 24px);
    min-height: 40px;
    padding: 7px 14px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    overflow-wrap: anywhere;
    pointer-events: none;
  }

  .card :global(button) {
    pointer-events: auto;
  }

  .quiet {
    top: 1px;
    left: 1px;
  }

  progress {
    width: min(180px, 22vw);
    accent-color: var(--accent);
  }

  span {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
