<script lang="ts">
  import type { Confirming } from '$lib/state/dialogs.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';

  type Props = Confirming & { onclose: (confirmed?: boolean) => void };

  const { title, message, action, danger, onclose }: Props = $props();
</script>

<Dialog {title} {onclose} width={440}>
  <p>{message}</p>
  {#snippet footer()}
    <button class="btn" data-autofocus onclick={() => onclose()}>Cancel</button>
    <button class={['btn primary', { danger }]} onclick={() => onclose(true)}>{action}</button>
  {/snippet}
</Dialog>
