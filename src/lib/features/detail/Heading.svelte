<script lang="ts">
  import { formatWhen } from '$lib/core/text/format';
  import type { MarkedNode } from '$lib/core/annotations/apply';

  const { node }: { node: MarkedNode } = $props();

  const range = $derived([...new Set(node.steps ?? node.turns)].join('–'));
  const about = $derived(
    [
      node.kind === 'chapter' ? `${range.includes('–') ? 'turns' : 'turn'} ${range}` : range,
      node.number,
      node.kind !== 'chapter' && node.start && formatWhen(node.start, 'clock'),
    ].filter(Boolean),
  );
</script>

<h3 class={node.kind}>
  <bdi>{node.label}</bdi>
  <span class="muted">{about.join(' · ')}</span>
</h3>
{#if node.kind === 'turn' && node.hint}<p class="muted"><bdi>{node.hint}</bdi></p>{/if}

<style>
  h3 {
    font-size: var(--text-large);
    overflow-wrap: anywhere;
  }

  span {
    margin-left: 4px;
    font-size: 12.5px;
    font-weight: 400;
    white-space: nowrap;
  }

  .chapter {
    padding-bottom: 6px;
    border-bottom: 1px solid var(--accent-line);
    color: var(--accent);
    font-size: 16px;
  }
</style>
