<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    onclose: () => void;
    /** In pixels. On a narrower screen the dialog shrinks to fit. */
    width?: number;
    /** No heading or padding, and near the top: for a list under a search field. */
    bare?: boolean;
    children: Snippet;
    /** Buttons, kept in view under the scrolling body. */
    footer?: Snippet;
  }

  const { title, onclose, width = 480, bare = false, children, footer }: Props = $props();

  /** Focus goes to the element with `data-autofocus`, and back when the dialog goes. */
  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => {
      const unclaimed = document.activeElement === document.body;
      if (unclaimed && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }
</script>

<dialog
  class={['no-print', { bare }]}
  aria-label={title}
  style:width="{width}px"
  oncancel={(event) => event.target === event.currentTarget && onclose()}
  onpointerdown={(event) => event.target === event.currentTarget && onclose()}
  {@attach show}
>
  {#if bare}
    {@render children()}
  {:else}
    <div class="head">
      <h2>{title}</h2>
      <button class="btn quiet icon" aria-label="Close" onclick={() => onclose()}>
        <X size={16} />
      </button>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="body stack" tabindex="0">{@render children()}</div>
    {#if footer}<div class="foot cluster">{@render footer()}</div>{/if}
  {/if}
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 16px);
    max-height: calc(100dvh - 48px);
    padding: 0;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    color: inherit;
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
  }

  dialog::backdrop {
    background: #0b100d66;
  }

  .bare {
    max-height: min(520px, 80dvh);
    margin-top: 12dvh;
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    padding: 12px 12px 4px 20px;
    overflow-wrap: anywhere;
  }

  .body {
    min-height: 0;
    padding: 6px 20px 20px;
    overflow: auto;
    outline-offset: -2px;
  }

  .foot {
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
</style>
