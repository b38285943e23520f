<script lang="ts">
  import { readReply } from '$lib/core/model-help/reply';
  import { formatCount, plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { Query } from '$lib/state/query.svelte';
  import type { OpenSession } from '$lib/state/session.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Field from '$lib/ui/Field.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Suggestions from './Suggestions.svelte';

  interface Props {
    session: OpenSession;
    /** The decision whose options to explain. Without it, the labels are improved. */
    decision?: string;
    onclose: () => void;
  }

  const { session, decision, onclose }: Props = $props();
  const app = useApp();

  const BUDGETS = [2000, 8000, 32_000].map((value) => ({
    value,
    label: `${formatCount(value)} tokens`,
  }));

  let budget = $state(8000);
  let reply = $state('');

  const title = $derived(decision ? 'Explain the options' : 'Improve labels');
  const noun = $derived(decision ? 'option' : 'node');
  const request = new Query(() => {
    const [{ id, marks }, size] = [session, budget];
    return {
      about: String(size),
      // The worker reads the marks itself. They are read here so that a change asks again.
      marks,
      ask: ({ exits }) =>
        decision
          ? exits.optionsRequest(id, { decision, budget: size })
          : exits.labelsRequest(id, { budget: size }),
    };
  });
  const known = $derived(
    decision
      ? (session.children.get(decision) ?? []).filter(({ kind }) => kind === 'option')
      : session.nodes.slice(1),
  );
  const reading = $derived(
    reply.trim()
      ? readReply(reply, decision ? 'options' : 'nodes', known, session.summary.threads)
      : undefined,
  );

  async function apply(): Promise<void> {
    const suggestions = reading?.suggestions ?? [];
    const { id } = session;
    const message = `Applied your model’s text to ${plural(suggestions.length, noun)}`;
    await app.annotations.edit(id, title, (editor) => {
      for (const { node, byModel } of suggestions) editor.setModelText(node.id, byModel);
    });
    if (decision) session.tab = 'decision';
    app.toast(message);
    onclose();
  }
</script>

<Dialog {title} {onclose} width={680}>
  <p class="muted">
    Give this request to any model, and paste its reply below. Coppice sends nothing. Secrets,
    personal data and your own words to remove are masked.
  </p>
  <div class="cluster">
    <Segmented
      label="Size budget"
      options={BUDGETS}
      value={budget}
      onchange={(value) => (budget = value)}
    />
    <button
      class={['btn', { primary: !reading }]}
      disabled={!request.value?.asked}
      onclick={() => app.copy(request.value?.text ?? '', 'the request')}
    >
      Copy request
    </button>
  </div>
  <p class="small" role="status">
    {#if request.value}
      {const { tokens, asked, left } = $derived(request.value)}
      About {plural(tokens, 'token')} for {plural(asked, noun)}.
      {#if left}{plural(left, 'more node')} did not fit. Apply the reply, then ask again for the next
        ones.{/if}
    {:else}
      {request.problem ?? 'Writing the request…'}
    {/if}
  </p>
  <Field label="Request">
    <textarea class="input" rows="7" readonly value={request.value?.text ?? ''}></textarea>
  </Field>
  <Field label="Your model’s reply">
    <textarea class="input" rows="5" spellcheck="false" bind:value={reply}></textarea>
  </Field>
  <Suggestions {reading} />
  {#snippet footer()}
    {#if !decision && session.marks.some(({ byModel }) => byModel && !byModel.consequences)}
      <CommandButton command="model.removeLabels" />
    {/if}
    <button class="btn" onclick={() => onclose()}>Cancel</button>
    <button
      class={['btn', { primary: reading }]}
      disabled={!reading?.suggestions.length}
      onclick={() => app.attempt(apply)}
    >
      Apply{reading?.suggestions.length ? ` to ${plural(reading.suggestions.length, noun)}` : ''}
    </button>
  {/snippet}
</Dialog>

<style>
  textarea {
    width: 100%;
    font: var(--text-small) / 1.5 var(--mono);
  }
</style>
