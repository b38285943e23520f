<script lang="ts">
  import { nameOfKind } from '$lib/core/privacy/kinds';
  import { IN_NOTES } from '$lib/core/privacy/places';
  import type { Removal } from '$lib/core/privacy/removed';
  import { ROOT_ID } from '$lib/core/model/tree';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { found } from '$lib/state/found.svelte';
  import { Query } from '$lib/state/query.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Some from '$lib/ui/Some.svelte';
  import Context from './Context.svelte';

  const { session, onclose }: SessionProps & { onclose: () => void } = $props();
  const app = useApp();

  const kinds = new Query(() => {
    const { id } = session;
    void session.revision;
    return { about: id, ask: ({ privacy }) => privacy.removed(id) };
  });

  async function show({ node, event, place, kind, number }: Removal): Promise<void> {
    const { id } = session;
    onclose();
    const tab = place === IN_NOTES ? 'notes' : 'transcript';
    await app.workspace.open(id, { node: node ?? event ?? ROOT_ID, tab, view: app.view });
    if (event) found.hit = { session: id, event, terms: [`[redacted:${kind}#${number}]`] };
  }

  function redactMore(): void {
    onclose();
    void app.dialogs.open('redact-text');
  }
</script>

<Dialog title="What was removed" {onclose} width={720}>
  <p class="muted">
    Removed values are kept only as digests, so that they stay out of later turns. Patterns cannot
    catch everything: if you see one that was missed, select it and choose Redact.
  </p>
  {#if kinds.problem}
    <p class="notice danger" role="alert">{kinds.problem}</p>
  {:else if !kinds.value}
    <p class="muted" role="status">Reading the session…</p>
  {:else}
    {#each kinds.value as { kind, values, places, removals } (kind)}
      <section>
        <h3>
          {nameOfKind(kind)}
          <span class="muted">{plural(values, 'value')} in {plural(places, 'place')}</span>
        </h3>
        <Some items={removals} first={5}>
          {#snippet row(removal)}
            {const node = $derived(session.byId.get(removal.node ?? ''))}
            <button class="row" title={node?.label} onclick={() => show(removal)}>
              <span><span class="muted">{node?.number}</span> {removal.place}</span>
              <Context found={removal} />
            </button>
          {/snippet}
        </Some>
        {#if places > removals.length}
          <p class="muted small">The first {plural(removals.length, 'place')} are listed.</p>
        {/if}
      </section>
    {:else}
      <p>Nothing was removed from this session.</p>
    {/each}
  {/if}
  {#snippet footer()}
    <a class="btn" href="#/settings" onclick={() => onclose()}>Privacy settings</a>
    <button class="btn" onclick={redactMore}>Redact other text…</button>
  {/snippet}
</Dialog>

<style>
  h3 {
    margin: 4px 0 6px;
  }

  h3 span {
    margin-left: 6px;
    font-weight: 400;
  }

  .row {
    display: grid;
    grid-template-columns: 130px minmax(0, 1fr);
    align-items: baseline;
    gap: 2px 12px;
    width: 100%;
    padding: 6px 4px;
    border: 0;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  .row:hover {
    background: var(--hover);
  }

  @media (max-width: 760px) {
    .row {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
