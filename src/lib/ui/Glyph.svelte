<script lang="ts">
  import { GLYPHS, type Glyph } from '$lib/core/view/look';

  const { name }: { name: Glyph } = $props();
</script>

<svg class="glyph {name}" viewBox="0 0 16 16" aria-hidden="true"><path d={GLYPHS[name]} /></svg>

<style>
  svg {
    width: 1.05em;
    height: 1.05em;
    vertical-align: -0.16em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .star {
    fill: currentColor;
  }
</style>
