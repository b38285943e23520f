<!-- A node's glyph, number, marks and label, as inline text. The glyph takes `--tint`. -->
<script lang="ts">
  import type { MarkedNode } from '$lib/core/annotations/apply';
  import { glyphOf, isHeadline } from '$lib/core/view/look';
  import Glyph from './Glyph.svelte';

  const { node }: { node: MarkedNode } = $props();
  const glyph = $derived(glyphOf(node));
</script>

<!-- Unbroken spaces, so that a long first word does not leave the number alone on its line. -->
{#if glyph}<span class="kind"><Glyph name={glyph} /></span>&nbsp;{/if}{#if node.number}<span
    class="number"
  >
    {node.number}
  </span>&nbsp;{/if}{#if node.mark?.star ?? node.starred}<span
    class="mark"
    role="img"
    aria-label="Starred"
  >
    <Glyph name="star" />
  </span>&nbsp;{/if}{#if node.mark?.note}<span class="mark" role="img" aria-label="Has a note">
    <Glyph name="note" />
  </span>&nbsp;{/if}<bdi class={{ headline: isHeadline(node) }}>{node.label}</bdi>

<style>
  span {
    margin-right: 0.15em;
  }

  .kind {
    color: var(--tint, var(--muted));
  }

  .number {
    color: var(--muted);
    font-variant-numeric: tabular-nums;
  }

  .mark {
    color: var(--warn);
  }

  .headline {
    font-weight: 600;
  }
</style>
