<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="model.options" class="btn quiet icon small">
  <Sparkles size={15} />
</CommandButton>
