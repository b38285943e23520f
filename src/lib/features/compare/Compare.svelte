<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { figuresOf, RELATIONS } from '$lib/core/compare/markdown';
  import { shorten } from '$lib/core/text/shorten';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import { sessionClient } from '$lib/state/workspace.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Way from './Way.svelte';

  type Props = SessionProps & { first: [a: string, b: string]; onclose: () => void };

  const { session, first, onclose }: Props = $props();
  const app = useApp();

  let pair = $derived(first);
  const comparison = new Query(() => {
    const [id, a, b] = [session.id, ...pair];
    void session.revision;
    return { about: `${id} ${a} ${b}`, ask: ({ resume }) => resume.compare(id, a, b) };
  });

  async function change(side: number): Promise<void> {
    const node = await app.dialogs.open<string>('compare-pick', { session, other: pair[1 - side] });
    if (node) pair = side ? [pair[0], node] : [node, pair[1]];
  }

  function show(node: string): void {
    session.goTo(node);
    onclose();
  }

  async function copy(): Promise<void> {
    const [a, b] = pair;
    await app.copy(
      sessionClient().then((client) =>
        client.sessionWorker().exits.comparison(session.id, { a, b }),
      ),
      'the comparison',
    );
  }
</script>

<Dialog title="Compare" {onclose} width={1120}>
  <div class="sides ends">
    {#each pair as id, side (side)}
      {const node = $derived(session.byId.get(id))}
      <button class="btn end" title="Choose another node" onclick={() => change(side)}>
        <b>{'AB'[side]}</b>
        <span class="muted">{node?.number}</span>
        <span class="truncate">{node?.label}</span>
        <ChevronDown size={14} />
      </button>
    {/each}
  </div>
  {#if comparison.problem}
    <p class="notice danger" role="alert">These could not be compared: {comparison.problem}</p>
  {:else if comparison.value}
    {const { relation, partsAt, a, b } = $derived(comparison.value)}
    {const sides = $derived(
      Object.entries({ A: a, B: b }).filter(
        ([letter]) =>
          relation === 'branches' || relation === (letter === 'A' ? 'b-first' : 'a-first'),
      ),
    )}
    <p>
      {RELATIONS[relation]}
      {#if relation === 'branches' && partsAt}
        They part after <b>{partsAt.number} {shorten(partsAt.label, 70)}</b>
      {:else if relation === 'branches'}
        They share no history.
      {/if}
    </p>
    <div class="sides">
      {#each sides as [letter, side] (letter)}
        <section class="stack" aria-label="On the way to {letter}">
          <h3>On the way to {letter}</h3>
          <dl>
            {#each figuresOf(side) as [name, value] (name)}
              <div>
                <dt class="muted small">{name}</dt>
                <dd>{value}</dd>
              </div>
            {/each}
          </dl>
          <Way {side} {show} />
        </section>
      {/each}
    </div>
  {:else}
    <p class="muted" aria-busy="true">Comparing…</p>
  {/if}
  {#snippet footer()}
    <span class="muted small">Personal data is masked in the copy.</span>
    <button class="btn primary" onclick={() => app.attempt(copy)}>Copy as Markdown</button>
  {/snippet}
</Dialog>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 360px), 1fr));
    gap: 24px;
  }

  .ends {
    row-gap: 6px;
  }

  .end {
    min-width: 0;
  }

  .end .truncate {
    flex: 1;
    text-align: left;
  }

  p {
    overflow-wrap: anywhere;
  }

  h3 {
    font-size: var(--text-large);
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(100px, 1fr));
    gap: 6px 8px;
    margin: 0;
    padding: 8px 12px;
    border-radius: var(--radius);
    background: var(--canvas);
  }

  dd {
    margin: 0;
    font-weight: 600;
  }
</style>
