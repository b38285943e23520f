<script lang="ts">
  import GitCompare from '@lucide/svelte/icons/git-compare';
  import CommandButton from '$lib/state/CommandButton.svelte';
</script>

<CommandButton command="node.compare" class="btn quiet icon small">
  <GitCompare size={15} />
</CommandButton>
