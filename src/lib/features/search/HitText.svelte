<script lang="ts">
  import type { Hit } from '$lib/core/search/hit';

  const { hit }: { hit: Hit } = $props();

  /** The text in pieces that alternate between plain and matched. */
  const pieces = $derived(
    [0, ...hit.ranges.flat()].map((start, index, edges) => hit.text.slice(start, edges[index + 1])),
  );
</script>

<!-- prettier-ignore -->
<span class={{ mono: hit.part === 'work' && hit.label !== 'Thinking' }}>{#each pieces as piece, index (index)}{#if index % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}</span>
