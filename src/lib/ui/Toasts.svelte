<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import type { Toast } from './toast';

  const { toasts, ondismiss }: { toasts: Toast[]; ondismiss: (toast: Toast) => void } = $props();

  function expire(toast: Toast): (() => void) | undefined {
    if (toast.error) return undefined;
    const timer = setTimeout(() => ondismiss(toast), toast.action ? 8000 : 3000);
    return () => clearTimeout(timer);
  }

  /** Shown again for each toast, which lifts it above a dialog that opened since. */
  function lift(element: HTMLElement): void {
    if (toasts.length) element.hidePopover();
    element.showPopover();
  }
</script>

<div class="toasts no-print" popover="manual" aria-live="polite" {@attach lift}>
  {#each toasts as toast (toast)}
    <div class="toast" role={toast.error ? 'alert' : undefined} {@attach () => expire(toast)}>
      {#if toast.error}<CircleAlert size={16} class="danger" />{/if}
      <span>{toast.message}</span>
      {#if toast.action}
        <button
          class="btn small"
          onclick={() => {
            toast.action?.run();
            ondismiss(toast);
          }}
        >
          {toast.action.label}
        </button>
      {/if}
      {#if toast.error}
        <button class="btn quiet icon small" aria-label="Dismiss" onclick={() => ondismiss(toast)}>
          <X size={14} />
        </button>
      {/if}
    </div>
  {/each}
</div>

<style>
  .toasts {
    inset: auto 0 64px;
    display: grid;
    justify-items: center;
    gap: 8px;
    max-width: min(560px, 100vw - 24px);
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
    pointer-events: none;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 8px 14px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    overflow-wrap: anywhere;
  }

  button {
    pointer-events: auto;
  }
</style>
