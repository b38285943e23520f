<!-- The calls and the thinking between two messages, folded to one line. -->
<script lang="ts">
  import type { RowBody } from '$lib/core/transcript/bodies';
  import type { SessionProps } from '$lib/state/feature';
  import Inline from '$lib/ui/text/Inline.svelte';
  import type { Conversation } from './conversation.svelte';
  import Fold from './Fold.svelte';
  import Injected from './Injected.svelte';
  import Item from './Item.svelte';

  interface Props extends SessionProps {
    conversation: Conversation;
    key: string;
    body: RowBody;
  }

  /** A step with no more calls than this shows them unfolded when the user goes to it. */
  const FEW_CALLS = 3;

  const { session, conversation, key, body }: Props = $props();

  const fold = $derived(`${key}.group`);
  const targeted = $derived(body.items.filter(({ node }) => node === conversation.target));
  const isSmallStep = $derived(targeted.filter(({ line }) => line).length <= FEW_CALLS);
</script>

{#snippet items()}
  {#each body.items as item (item.id)}
    {const isTarget = $derived(targeted.includes(item))}
    <Item {session} {conversation} {item} {isTarget} startsOpen={isTarget && isSmallStep} />
  {/each}
  <Injected {session} id={key} context={body.context} />
{/snippet}

{#if body.phrases?.length}
  <Fold
    boxed
    bind:open={
      () => session.readerFolds.get(fold) ?? targeted.length > 0,
      (open) => session.readerFolds.set(fold, open)
    }
  >
    {#snippet head()}
      <span class="phrases" data-testid="calls">
        {#each body.phrases ?? [] as { text, tone }, index (index)}
          {index ? ' · ' : ''}<span class={tone}><Inline {text} /></span>
        {/each}
      </span>
    {/snippet}
    {@render items()}
  </Fold>
{:else}
  {@render items()}
{/if}

<style>
  .phrases {
    min-width: 0;
    color: var(--muted);
    font-size: 13px;
  }

  .good {
    color: var(--accent);
  }

  .bad {
    color: var(--danger);
  }

  .warn {
    color: var(--warn);
  }
</style>
