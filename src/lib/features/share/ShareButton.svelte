<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="session.share" data-testid="share" />
