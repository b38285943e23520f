<script lang="ts">
  import MonitorDown from '@lucide/svelte/icons/monitor-down';
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="app.install" class="btn quiet wide-only">
  <MonitorDown size={15} /> Install
</CommandButton>
