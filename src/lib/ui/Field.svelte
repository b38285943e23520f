<!-- A label above one input, select or textarea. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
</script>

<div>
  <label>
    <span>{label}</span>
    {@render children()}
  </label>
  {#if hint}<p class="muted small">{hint}</p>{/if}
</div>

<style>
  div,
  label {
    display: grid;
    gap: 4px;
  }

  span {
    font-weight: 550;
  }
</style>
