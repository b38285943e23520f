<!-- One listed event: a message, a note or a call. -->
<script lang="ts">
  import type { Context } from '$lib/core/model/events';
  import type { Item } from '$lib/core/transcript/transcript';
  import type { SessionProps } from '$lib/state/feature';
  import { found } from '$lib/state/found.svelte';
  import { provideSought } from '$lib/ui/text/sought';
  import Call from './Call.svelte';
  import type { Conversation } from './conversation.svelte';
  import { showMatches } from './highlight';
  import Note from './Note.svelte';
  import Prompt from './Prompt.svelte';
  import Reply from './Reply.svelte';

  interface Props extends SessionProps {
    conversation: Conversation;
    item: Item;
    context?: Context[];
    /** It belongs to the step that the user went to. */
    isTarget?: boolean;
    startsOpen?: boolean;
    /** It stands outside any group. */
    boxed?: boolean;
  }

  const { session, conversation, item, context, isTarget, startsOpen, boxed }: Props = $props();

  // Closing Find takes the marks away, but leaves the text unfolded where it is.
  const hit = $derived(conversation.hit?.item === item.id ? conversation.hit : undefined);
  const marked = $derived(hit?.found === found.hit ? hit?.pattern : undefined);
  provideSought(() => hit?.pattern);
</script>

<div
  class={['item', { found: marked, target: isTarget }]}
  data-event={item.id}
  {@attach (box) => marked && showMatches(box, marked)}
>
  {#if item.line}
    {const startsLine = $derived(item.node === conversation.shown?.line)}
    <Call
      {session}
      line={item.line}
      given={item.body}
      startsOpen={startsOpen || startsLine || !!item.body}
      {boxed}
    />
  {:else if item.said.kind === 'prompt'}
    <Prompt {session} prompt={item.said} turn={session.byId.get(item.node ?? '')} {context} />
  {:else if item.said.kind === 'reply'}
    <Reply reply={item.said} />
  {:else}
    <Note {session} said={item.said} />
  {/if}
</div>

<style>
  .item {
    position: relative;
  }

  :is(.found, .target)::before {
    content: '';
    position: absolute;
    inset: 0 auto 0 -11px;
    width: 3px;
    background: var(--accent);
  }

  .item.found::before {
    background: var(--warn-line);
  }

  :global(::highlight(hit)) {
    background-color: light-dark(#ffe9a3, #5c4b12);
    color: light-dark(#1c211d, #e6e9e4);
  }
</style>
