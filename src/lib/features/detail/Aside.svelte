<!-- Text that is not the conversation itself, folded to its title: thinking, a paste, a summary. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { oneLine } from '$lib/core/text/shorten';
  import type { SessionProps } from '$lib/state/feature';
  import Inline from '$lib/ui/text/Inline.svelte';
  import { useSought } from '$lib/ui/text/sought';
  import Fold from './Fold.svelte';

  interface Props extends SessionProps {
    /** Its key among the reader's folds. */
    id: string;
    title: string;
    text: string;
    children: Snippet;
  }

  const { session, id, title, text, children }: Props = $props();
  const sought = useSought();

  const holdsMatch = $derived.by(() => {
    const pattern = sought();
    return !!pattern && text.search(pattern) >= 0;
  });
  let open = $derived(holdsMatch || !!session.readerFolds.get(id));
</script>

<Fold bind:open={() => open, (now) => session.readerFolds.set(id, (open = now))}>
  {#snippet head()}
    <span class="title muted small truncate"><Inline text={title} /></span>
    {#if !open}
      <i class="muted small truncate">
        <Inline text={oneLine(text.slice(0, 400).replaceAll('**', ''), 140)} />
      </i>
    {/if}
  {/snippet}
  <div class="text">{@render children()}</div>
</Fold>

<style>
  .title {
    flex: none;
    max-width: 70%;
    font-weight: 500;
  }

  .text {
    display: flex;
    flex-direction: column;
    gap: 5px;
    font-size: 13px;
  }
</style>
