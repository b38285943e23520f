<script lang="ts">
  import { materialTitle, messageOf } from '$lib/core/model/event-text';
  import type { Context, PromptEvent } from '$lib/core/model/events';
  import type { TreeNode } from '$lib/core/model/tree';
  import { formatWhen } from '$lib/core/text/format';
  import { describeImage, titleOf } from '$lib/core/transcript/titles';
  import type { SessionProps } from '$lib/state/feature';
  import Some from '$lib/ui/Some.svelte';
  import Code from '$lib/ui/text/Code.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';
  import Terminal from '$lib/ui/text/Terminal.svelte';
  import Aside from './Aside.svelte';
  import CopyButton from './CopyButton.svelte';
  import Injected from './Injected.svelte';

  interface Props extends SessionProps {
    prompt: PromptEvent;
    /** The node that it opens. In a subagent, a prompt comes from the calling agent. */
    turn: TreeNode | undefined;
    context?: Context[];
  }

  const { session, prompt, turn, context }: Props = $props();

  const { id, input, text, time, material = [], images = [] } = $derived(prompt);
  const isUsers = $derived(turn?.kind === 'turn');
  const about = $derived(
    [
      input === 'typed' ? undefined : titleOf(prompt),
      time && formatWhen(time, 'both'),
      prompt.private && 'hidden from the model',
    ].filter(Boolean),
  );
</script>

{#if input === 'local'}
  <p class="command muted small">
    {turn?.number} <code><Inline {text} /></code>
  </p>
{:else}
  <div class={['prompt', { isUsers }]}>
    <div class="title small">
      <span class="muted">
        <span class="who">
          {isUsers
            ? `${turn?.number ?? ''} ${prompt.relayed ? 'From another thread' : 'You'}`
            : 'From the calling agent'}
        </span>
        {about.map((part) => ` · ${part}`).join('')}
      </span>
      <CopyButton text={messageOf(prompt)} what="the prompt" />
    </div>
    {#if !text}
      <!-- Only what was pasted or attached. -->
    {:else if input === 'shell'}
      <Terminal {text} />
    {:else if input === 'plan'}
      <Markdown {text} lines={14} />
    {:else}
      <Plain {text} lines={14} />
    {/if}
    <Some items={[...material.entries()]} first={10}>
      {#snippet row([index, piece])}
        <Aside {session} id="{id}.{index}" title={materialTitle(piece)} text={piece.text}>
          <Code text={piece.text} path={piece.name} lines={24} />
        </Aside>
      {/snippet}
    </Some>
    <Some items={images} first={10}>
      {#snippet row(image)}<p class="muted small">{describeImage(image)}</p>{/snippet}
    </Some>
  </div>
{/if}
<Injected {session} {id} {context} />

<style>
  .prompt {
    padding: 4px 12px 9px;
    border-radius: var(--radius);
    background: var(--agent-soft);
  }

  .isUsers {
    background: var(--accent-soft);
  }

  .title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-right: -7px;
  }

  .who {
    font-weight: 600;
  }

  .isUsers .who {
    color: var(--accent);
  }

  .command {
    padding-left: 12px;
  }
</style>
