<script lang="ts">
  import type { EventOf } from '$lib/core/model/events';
  import { formatWhen } from '$lib/core/text/format';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import CopyButton from './CopyButton.svelte';

  const { reply }: { reply: EventOf<'reply'> } = $props();
</script>

<div class="reply">
  <Markdown text={reply.text} />
  <div class="tools muted">
    {#if reply.time}<span>{formatWhen(reply.time, 'clock')}</span>{/if}
    <CopyButton text={reply.text} what="the reply" />
  </div>
</div>

<style>
  .reply {
    position: relative;
  }

  /* Above the first line, so that it covers no words. */
  .tools {
    position: absolute;
    top: -22px;
    right: 0;
    display: flex;
    align-items: center;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    font-size: 11.5px;
  }

  span {
    padding-left: 8px;
  }

  .reply:not(:hover, :focus-within) .tools {
    opacity: 0;
    pointer-events: none;
  }
</style>
