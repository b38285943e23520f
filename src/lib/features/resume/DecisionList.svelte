<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { ASIDES } from '$lib/core/view/badges';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Some from '$lib/ui/Some.svelte';

  const { session, onclose }: SessionProps & { onclose: () => void } = $props();

  const STATES = {
    answered: '',
    declined: 'declined',
    open: 'not answered',
    unknown: 'answer not recorded',
  };

  const decisions = new Query(() => {
    const { id } = session;
    void session.revision;
    return { about: id, ask: ({ resume }) => resume.decisions(id) };
  });

  function show(node: string): void {
    session.goTo(node, { tab: 'decision' });
    onclose();
  }
</script>

<Dialog title="Decisions" {onclose} width={720}>
  {#if decisions.problem}
    <p class="notice danger" role="alert">{decisions.problem}</p>
  {:else if decisions.value?.length === 0}
    <p class="muted">The agent never asked for a choice in this session.</p>
  {:else if decisions.value}
    <div>
      <Some items={decisions.value}>
        {#snippet row({ node, number, label, aside, state, options, answer })}
          {const notes = $derived([aside && ASIDES[aside], STATES[state]].filter(Boolean))}
          <button onclick={() => show(node)}>
            <span class="muted number">{number}</span>
            <span class="label">{session.byId.get(node)?.label ?? label}</span>
            <span class="cluster small muted outcome">
              {#each options as { id, label, question, taken, explored }, index (id)}
                {#if index && question !== options[index - 1]?.question}
                  <span class="label question">{question}</span>
                {/if}
                <span class={['option', { taken }]}>
                  {#if taken}<Check size={12} /><span class="sr-only">Taken:</span>{/if}
                  <span class="truncate">{label}</span>
                  {#if explored}<b>explored</b>{/if}
                </span>
              {/each}
              {#if answer && !options.some(({ taken }) => taken)}
                <span class="truncate">answered “{answer}”</span>
              {/if}
              {notes.join(' · ')}
            </span>
          </button>
        {/snippet}
      </Some>
    </div>
  {/if}
</Dialog>

<style>
  button {
    position: relative;
    display: grid;
    grid-template-columns: 44px minmax(0, 1fr);
    gap: 4px 8px;
    width: 100%;
    padding: 9px 6px;
    border: 0;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  button:hover {
    background: var(--hover);
  }

  .number {
    font-variant-numeric: tabular-nums;
  }

  .label {
    font-weight: 550;
    overflow-wrap: anywhere;
  }

  .outcome {
    grid-column: 2;
    gap: 4px 6px;
  }

  .question {
    flex-basis: 100%;
    color: var(--text);
  }

  .option {
    display: inline-flex;
    align-items: center;
    gap: 4px;
    max-width: min(100%, 280px);
    padding: 0 7px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }

  .taken {
    border-color: var(--accent-line);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
