<script lang="ts">
  import type { TreeNode } from '$lib/core/model/tree';
  import { oneLine } from '$lib/core/text/shorten';
  import { describeImage, isOutput, titleOf } from '$lib/core/transcript/titles';
  import type { SaidEvent } from '$lib/core/transcript/transcript';
  import type { SessionProps } from '$lib/state/feature';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';
  import { useSought } from '$lib/ui/text/sought';
  import Terminal from '$lib/ui/text/Terminal.svelte';
  import Fold from './Fold.svelte';
  import NodeLink from './NodeLink.svelte';

  /** `place` is the node that shows it, where that is not the selected one. */
  const { session, said, place }: SessionProps & { said: SaidEvent; place?: TreeNode } = $props();

  const sought = useSought();
  let open = $derived(!!sought());
  const title = $derived(titleOf(said));
</script>

{#if said.kind === 'thinking'}
  <div class="muted">
    <Fold bind:open>
      {#snippet head()}
        <span class="small">Thinking</span>
        {#if !open}<i class="small truncate">
            {oneLine(said.text.slice(0, 300).replaceAll('**', ''), 120)}
          </i>{/if}
      {/snippet}
      <Markdown text={said.text} />
    </Fold>
  </div>
{:else if !title}
  <Markdown text={said.text} />
{:else}
  <div class={['said', said.kind, { failure: said.kind === 'note' && said.note === 'error' }]}>
    <div class="title small">
      <span>{title}{said.private ? ' · hidden from the model' : ''}</span>
      {#if said.kind === 'prompt'}<NodeLink {session} node={place} />{/if}
    </div>
    {#if !said.text}
      <!-- The title says it all. -->
    {:else if isOutput(said)}
      <Terminal text={said.text} />
    {:else if said.kind === 'prompt' && said.input !== 'plan'}
      <Plain text={said.text} lines={14} />
    {:else}
      <Markdown text={said.text} lines={place ? 8 : 0} />
    {/if}
    {#each ('images' in said && said.images) || [] as image, index (index)}
      <p class="muted small">{describeImage(image)}</p>
    {/each}
  </div>
{/if}

<style>
  .said {
    padding-left: 10px;
    border-left: 2px solid var(--line-strong);
  }

  .prompt {
    padding: 4px 10px 8px;
    border: 0;
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  .failure {
    border-color: var(--danger);
  }

  .title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 24px;
    margin-right: -6px;
    color: var(--muted);
    font-weight: 500;
  }
</style>
