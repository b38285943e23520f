<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { useApp } from '$lib/state/app.svelte';

  const { label, command, testid }: { label: string; command: string; testid: string } = $props();
  const app = useApp();
</script>

<div>
  <p class="small">{label}</p>
  <code data-testid={testid}>{command}</code>
  <button
    class="btn icon small"
    aria-label="Copy the command: {label}"
    title="Copy the command"
    onclick={() => app.copy(command, 'the command')}
  >
    <Copy size={13} />
  </button>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 3px 6px;
  }

  p {
    grid-column: 1 / -1;
  }

  code {
    padding: 3px 8px;
    border-radius: var(--radius);
    background: var(--sunken);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: all;
  }
</style>
