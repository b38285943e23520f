<script lang="ts">
  import type { Sighting } from '$lib/core/privacy/places';

  const { found }: { found: Sighting } = $props();
</script>

<span class="mono">{found.before}<mark>{found.kind} #{found.number}</mark>{found.after}</span>

<style>
  span {
    color: var(--muted);
    overflow-wrap: anywhere;
  }

  mark {
    padding: 0 4px;
    white-space: nowrap;
  }
</style>
