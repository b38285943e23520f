<script lang="ts">
  import Dialog from '$lib/ui/Dialog.svelte';
  import HistorySettings from './HistorySettings.svelte';

  const { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="History for your agents" {onclose}><HistorySettings /></Dialog>
