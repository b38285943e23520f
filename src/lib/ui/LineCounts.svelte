<script lang="ts">
  const { added, removed }: { added?: number; removed?: number } = $props();
</script>

{#if added || removed}
  <span class="counts small">
    {#if added}<span class="added">+{added}</span>{/if}
    {#if removed}<span class="danger">−{removed}</span>{/if}
  </span>
{/if}

<style>
  .counts {
    flex: none;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .added {
    color: var(--accent);
  }
</style>
