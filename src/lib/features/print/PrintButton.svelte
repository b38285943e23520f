<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="session.print" class="btn wide-only" />
