<script lang="ts">
  /** With `brief`, a successful call shows only its tick, without the word. */
  const { status, brief = false }: { status: string; brief?: boolean } = $props();

  const SIGNS: Partial<Record<string, string>> = {
    completed: '✓',
    failed: '✕',
    blocked: '⊘',
    running: '…',
    background: '…',
  };
</script>

<span class={['status', status]}>
  <span aria-hidden="true">{SIGNS[status] ?? '–'}</span>
  <span class={['word', { 'sr-only': brief && status === 'completed' }]}>{status}</span>
</span>

<style>
  .status {
    position: relative;
    color: var(--muted);
    font-size: var(--text-small);
    white-space: nowrap;
  }

  .completed [aria-hidden],
  .running {
    color: var(--accent);
  }

  .failed {
    color: var(--danger);
  }

  .blocked {
    color: var(--warn);
  }
</style>
