<!-- An event that is neither a message nor a call: thinking, a compaction, an error, a report. -->
<script lang="ts">
  import { isOutput, titleOf } from '$lib/core/transcript/titles';
  import type { SaidEvent } from '$lib/core/transcript/transcript';
  import type { SessionProps } from '$lib/state/feature';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';
  import Terminal from '$lib/ui/text/Terminal.svelte';
  import Aside from './Aside.svelte';

  /** Notes that change the course of a session stand open. */
  // prettier-ignore
  const OPEN = new Set<unknown>([
    'interrupt', 'error', 'observation', 'decision', 'approval', 'connection', 'artifact', 'pull-request',
    'interjection',
  ]);

  const { session, said }: SessionProps & { said: SaidEvent } = $props();

  const note = $derived(said.kind === 'note' ? said.note : undefined);
  const title = $derived(`${titleOf(said) ?? ''}${said.private ? ' · hidden from the model' : ''}`);
</script>

{#snippet text()}
  {#if isOutput(said)}
    <Terminal text={said.text} />
  {:else if note === 'interjection'}
    <Plain text={said.text} lines={14} />
  {:else}
    <Markdown text={said.text} />
  {/if}
{/snippet}

<div class={[said.kind, note, { open: OPEN.has(note) }]}>
  {#if said.text && !OPEN.has(note)}
    <Aside {session} id={said.id} {title} text={said.text}>{@render text()}</Aside>
  {:else}
    <p class="title small">{title}</p>
    {#if said.text}{@render text()}{/if}
  {/if}
</div>

<style>
  .title {
    color: var(--muted);
    font-weight: 500;
  }

  .open {
    display: flex;
    flex-direction: column;
    gap: 3px;
    padding-left: 10px;
    border-left: 2px solid var(--line-strong);
    font-size: 13px;
  }

  .error,
  .error .title {
    border-color: var(--danger);
    color: var(--danger);
  }

  .interrupt,
  .interrupt .title {
    border-color: var(--warn-line);
    color: var(--warn);
  }

  .interjection {
    padding: 7px 12px 9px;
    border: 0;
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-size: inherit;
  }

  .compaction {
    padding-top: 4px;
    border-top: 1px dashed var(--line-strong);
  }
</style>
