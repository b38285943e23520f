<script lang="ts">
  import { boughsOf, PAGE_COLUMNS, type Bough } from '$lib/core/view/print';
  import { factLine } from '$lib/core/view/badges';
  import type { Caption, Sheet } from '$lib/core/view/sheet';
  import Glyph from '$lib/ui/Glyph.svelte';
  import './pages.css';

  const { sheet, view }: { sheet: Sheet; view: string | undefined } = $props();
</script>

{#snippet text({ glyph, number, star, label, headline, facts, lead, columns }: Caption)}
  <div class="label">
    {#if lead}<bdi class="lead">{lead}</bdi>{/if}
    {#if glyph}<Glyph name={glyph} />{/if}
    {number}
    {#if star}<Glyph name="star" />{/if}
    <bdi class={{ headline }}>{label}</bdi>
    {#if columns}<bdi class="note">{factLine(facts)}</bdi>{/if}
  </div>
  {#each columns ?? [] as text, index (index)}<div class="column">{text}</div>{:else}<div
      class="facts"
    >
      {factLine(facts)}
    </div>{/each}
{/snippet}

{#snippet bough({ caption, children }: Bough)}
  {const { depth, tint, aside } = $derived(caption)}
  <div class={['bough', tint, { aside }]}>
    <div class="box" style:--indent={Math.max(0, depth - PAGE_COLUMNS)}>
      {@render text(caption)}
    </div>
    {#if children.length}
      <div class="twigs">
        {#each children as child (child)}{@render bough(child)}{/each}
      </div>
    {/if}
  </div>
{/snippet}

<h1>{sheet.title}</h1>
<p class="about">
  {#each sheet.about as fact, index (index)}{index ? ' · ' : ''}<bdi>{fact}</bdi>{/each}
</p>
{#if view === 'map'}
  <div class="boughs">
    {#each boughsOf(sheet.captions) as top (top)}{@render bough(top)}{/each}
  </div>
{:else}
  {#each sheet.captions as caption (caption)}
    <div
      class={['line', caption.tint, { spaced: caption.headline }]}
      style:--indent={caption.depth - 1}
    >
      {@render text(caption)}
    </div>
  {/each}
{/if}
