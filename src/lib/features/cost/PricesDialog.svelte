<script lang="ts">
  import type { Price } from '$lib/core/cost/price-list';
  import { TOKEN_KINDS, type TokenKind } from '$lib/core/model/bill';
  import { useApp } from '$lib/state/app.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Some from '$lib/ui/Some.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const app = useApp();
  const { settings, library, prices } = app;

  const TITLES: Record<TokenKind, string> = {
    input: 'Input',
    output: 'Output',
    cacheRead: 'Cache read',
    cacheWrite: 'Cache write',
    cacheWriteHour: '1-hour write',
  };

  type Typed = Partial<Record<TokenKind, number | null>>;

  const used = library.sessions.flatMap(({ bill }) => bill?.spends ?? []);
  const names = new Set([
    ...Object.keys(settings.values.prices),
    ...used.flatMap(({ model, loggedUsd, unsplit }) =>
      model && !loggedUsd && !unsplit ? model : [],
    ),
  ]);
  const own = new Map(Object.entries($state.snapshot(settings.values.prices)));
  const models = $state(
    [...names].sort().map((name) => ({ name, typed: { ...own.get(name) } as Typed })),
  );

  /** Those that need a price come first. */
  const rows = $derived(
    models
      .map((model) => ({ model, bundled: prices.table?.(model.name, 0) }))
      .sort((a, b) => Number(!!a.bundled) - Number(!!b.bundled)),
  );

  const filled = (typed: Typed): Partial<Price> =>
    Object.fromEntries(Object.entries(typed).filter(([, rate]) => typeof rate === 'number'));
  const isSet = (typed: Typed): boolean => Object.keys(filled(typed)).length > 0;

  /** A bundled price that is changed in part keeps the rest of what its row shows. */
  function save(event: SubmitEvent): void {
    event.preventDefault();
    const entries = rows.flatMap(({ model: { name, typed }, bundled }) =>
      isSet(typed) ? [[name, { ...filled(bundled ?? {}), ...filled(typed) }]] : [],
    );
    void app.attempt(() => settings.set('prices', Object.fromEntries(entries)));
    onclose();
  }
</script>

<Dialog title="Prices" width={640} {onclose}>
  <p class="muted">
    US dollars for a million tokens. Grey numbers are today’s bundled prices. Your own price holds
    for every date and size of context, and an empty cache price counts as input.
  </p>
  <form id="prices" class="stack" onsubmit={save}>
    <Some items={prices.table ? rows : []} first={30}>
      {#snippet row({ model, bundled })}
        <fieldset>
          <legend>
            <bdi class="mono">{model.name}</bdi>
            {#if !bundled && !isSet(model.typed)}<span class="unknown small">no price</span>{/if}
          </legend>
          {#each TOKEN_KINDS as kind (kind)}
            <label class="muted small">
              {TITLES[kind]}
              <input
                class="input"
                type="number"
                min="0"
                step="any"
                placeholder={String(bundled?.[kind] ?? '')}
                required={!bundled && !kind.startsWith('cache') && isSet(model.typed)}
                bind:value={model.typed[kind]}
              />
            </label>
          {/each}
        </fieldset>
      {/snippet}
    </Some>
    {#if !models.length}<p>No session in the library has tokens that need a price.</p>{/if}
  </form>
  {#snippet footer()}
    <button class="btn" onclick={() => onclose()}>Cancel</button>
    <button class="btn primary" form="prices">Save</button>
  {/snippet}
</Dialog>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(88px, 1fr));
    gap: 4px 8px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: none;
  }

  legend {
    padding: 0 0 2px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .unknown {
    margin-left: 6px;
    color: var(--warn);
    font-weight: 500;
  }

  input {
    width: 100%;
    color: var(--text);
  }
</style>
