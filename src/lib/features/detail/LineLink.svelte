<!-- The way into a subagent's work or a side branch. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { plural } from '$lib/core/text/format';
  import type { PaneProps } from '$lib/state/feature';
  import Glyph from '$lib/ui/Glyph.svelte';
  import { nameOfLine } from './line-name';

  const { session, node }: PaneProps = $props();
  const isAgent = $derived(node.kind === 'subagent');
</script>

<button class={{ isAgent }} onclick={() => session.goTo(node.id)}>
  <span class="first">
    <span class="kind"><Glyph name={isAgent ? 'subagent' : 'branch'} /> {nameOfLine(node)}</span>
    <bdi class="truncate">{node.label}</bdi>
    {#if node.calls}<span class="muted small">{plural(node.calls, 'call')}</span>{/if}
    <ArrowRight size={14} />
  </span>
  {#if node.hint}<bdi class="muted small truncate">{node.hint}</bdi>{/if}
</button>

<style>
  button {
    display: grid;
    width: 100%;
    padding: 4px 10px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    background: none;
    font-size: 13px;
    text-align: left;
    cursor: pointer;
  }

  button:hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }

  .isAgent {
    border: 1px solid var(--agent-line);
  }

  .first {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
    white-space: nowrap;
  }

  .first bdi {
    flex: 1;
  }

  .kind {
    color: var(--muted);
  }

  .isAgent .kind {
    color: var(--agent);
  }
</style>
