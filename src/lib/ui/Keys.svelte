<script lang="ts">
  import { keyCaps } from '$lib/platform/keys';

  const { keys }: { keys: string } = $props();
</script>

<span>
  {#each keyCaps(keys) as cap (cap)}<kbd>{cap}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 3px;
  }
</style>
