<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="session.print" />
