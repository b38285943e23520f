<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { digest } from '$lib/core/model/digest';
  import type { Mark } from '$lib/core/model/mark';
  import type { Exploration } from '$lib/core/resume/request';
  import { useApp } from '$lib/state/app.svelte';
  import type { PaneProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import { sessionClient } from '$lib/state/workspace.svelte';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';
  import { autosaveOf, Draft, placeOf } from './drafts';
  import Explore from './Explore.svelte';
  import KeptText from './KeptText.svelte';
  import OptionCard from './OptionCard.svelte';

  const { session, node }: PaneProps = $props();
  const app = useApp();
  autosaveOf(app);

  interface Chosen {
    /** The option's node, or the decision's for Other. */
    node: string;
    label: string;
    other?: Pick<Exploration, 'answer' | 'question'>;
  }

  const selected = $derived(node.id);
  const id = $derived((node.kind === 'option' && node.parent) || node.id);
  const asking = $derived(session.byId.get(id) ?? node);
  const decision = new Query(() => {
    const [from, asked] = [session.id, id];
    void session.revision;
    return { about: `${from} ${asked}`, ask: ({ resume }) => resume.decision(from, asked) };
  });

  // Selecting another node leads back to the cards.
  let chosen = $derived<Chosen | undefined>(void selected);
  const explored = $derived(chosen && session.byId.get(chosen.node));

  async function exploreOther(draft: Draft, question: number): Promise<void> {
    const [asked, markdown] = [id, draft.text.trim()];
    if (!markdown) return;
    // Edits are kept under the answer as it is stored, which is without its secrets.
    const answer = await (
      await sessionClient()
    )
      .sessionWorker()
      .exits.editedBrief(session.id, { markdown });
    if (answer !== markdown) await draft.replace(answer);
    if (asked === id) chosen = { node: id, label: answer, other: { answer, question } };
  }

  /** An edited brief stays with the answer that it was made for. */
  const editsBeside = (typed: string, index: number): NonNullable<Mark['drafts']> =>
    (asking.mark?.drafts ?? []).filter(
      ({ field, question, answer }) =>
        field === 'explore' && question === index && answer !== digest(typed.trim()),
    );

  function back(event: MouseEvent & { currentTarget: HTMLElement }): void {
    event.currentTarget.closest<HTMLElement>('[role=tabpanel]')?.focus();
    chosen = undefined;
  }
</script>

{#if chosen && explored}
  <div class="exploring">
    <button class="btn small" onclick={back} {@attach (button) => button.focus()}>
      <ArrowLeft size={13} /> All options
    </button>
    <h3 class="truncate" title={chosen.label}>Explore: {chosen.label}</h3>
  </div>
  <Explore {session} node={explored} other={chosen.other} />
{:else if decision.problem}
  <p class="notice danger" role="alert">The options could not be read: {decision.problem}</p>
{:else if decision.value}
  {const { kind, state, context, questions } = $derived(decision.value)}
  {#key id}
    <div class="stack">
      {#each questions as { text, options, answer }, index (index)}
        {const other = $derived(
          new Draft(app, { session, node: asking }, { field: 'answer', question: index }),
        )}
        <div class="stack question">
          <h3 class={{ 'sr-only': text === node.label }}>{text}</h3>
          {#each options as card (card.id)}
            <OptionCard
              {session}
              {card}
              onexplore={() => (chosen = { node: card.id, label: card.label })}
            />
          {/each}
          <form
            onsubmit={(event) => {
              event.preventDefault();
              void app.attempt(() => exploreOther(other, index));
            }}
          >
            <input
              class="input"
              aria-label="Other answer"
              placeholder={options.length ? 'Other: your own answer' : 'Your own answer'}
              autocomplete="off"
              required
              bind:value={() => other.text, (typed) => (other.text = typed)}
              {...other.events}
            />
            <button class="btn" aria-label="Explore your own answer">Explore</button>
          </form>
          {#each editsBeside(other.text, index) as { text, ...name } (name.answer)}
            <KeptText
              title="Edit of the brief for an earlier answer"
              place={placeOf(session.id, id, name)}
              {text}
            />
          {/each}
          {#if answer}
            <div>
              <p class="muted small">The answer given</p>
              <Plain text={answer} lines={6} />
            </div>
          {:else if state !== 'answered'}
            <p class="muted small">
              {state === 'open'
                ? 'Not answered yet.'
                : state === 'unknown'
                  ? 'The log does not record the answer.'
                  : 'The question was declined.'}
            </p>
          {/if}
        </div>
      {/each}
      {#if context}
        <div>
          <h3 class="muted small">{kind === 'plan' ? 'The plan' : 'The whole reply'}</h3>
          <Markdown text={context} lines={kind === 'plan' ? 60 : 12} />
        </div>
      {/if}
    </div>
  {/key}
{/if}

<style>
  .question {
    gap: 8px;
    margin-bottom: 10px;
    overflow-wrap: anywhere;
  }

  form,
  .exploring {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .exploring {
    margin-bottom: 8px;
  }

  input {
    flex: 1;
  }
</style>
