<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { selectedText } from './actions';

  const app = useApp();
  const ROOM = { width: 96, height: 40 };

  let at: { left: number; top: number } | undefined = $state.raw();

  /**
   * Shows the button beside the selection. It waits for the drag to end, so as not to get in its
   * way.
   */
  function place(): void {
    const selection = getSelection();
    const field = document.activeElement instanceof HTMLTextAreaElement && document.activeElement;
    const holder = field || selection?.focusNode?.parentElement;
    const isTyped = document.activeElement instanceof HTMLInputElement;
    if (isTyped || !holder?.closest('main') || !selectedText().trim()) return hide();
    const box = (field || selection?.getRangeAt(0))?.getBoundingClientRect();
    if (!box) return hide();
    at = {
      left: Math.max(0, Math.min(box.right - ROOM.width / 2, innerWidth - ROOM.width)),
      top: Math.min(field ? box.bottom - ROOM.height : box.bottom + 6, innerHeight - ROOM.height),
    };
  }

  function hide(): void {
    at = undefined;
  }
</script>

<svelte:document
  onpointerup={place}
  onkeyup={place}
  oncontextmenu={place}
  onscrollcapture={hide}
  onselectionchange={() => at && place()}
/>

{#if at && !app.dialogs.stack.length}
  <aside class="no-print" aria-label="Selection" style:left="{at.left}px" style:top="{at.top}px">
    <CommandButton
      command="privacy.redact"
      class="btn small"
      onmousedown={(event) => event.preventDefault()}
    >
      Redact…
    </CommandButton>
  </aside>
{/if}

<style>
  aside {
    position: fixed;
    z-index: 35;
    display: flex;
    border-radius: var(--radius);
    box-shadow: var(--shadow-high);
    user-select: none;
  }
</style>
