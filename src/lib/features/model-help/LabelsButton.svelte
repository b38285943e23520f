<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="model.labels" class="btn icon wide-only">
  <Sparkles size={16} />
</CommandButton>
