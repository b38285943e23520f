<script lang="ts">
  import Dialog from '$lib/ui/Dialog.svelte';

  interface Props {
    title: string;
    progress: { done: number; total: number };
    onclose: () => void;
  }

  const { title, progress, onclose }: Props = $props();
</script>

<Dialog {title} {onclose} width={400}>
  <progress aria-label="Progress" value={progress.done} max={progress.total}></progress>
  {#snippet footer()}
    <button class="btn" onclick={() => onclose()}>Cancel</button>
  {/snippet}
</Dialog>

<style>
  progress {
    width: 100%;
    accent-color: var(--accent);
  }
</style>
