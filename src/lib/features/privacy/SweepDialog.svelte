<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Sweep } from '$lib/core/privacy/sweeper';
  import { plural } from '$lib/core/text/format';
  import type { FoundIn } from '$lib/services/sweep';
  import { useApp } from '$lib/state/app.svelte';
  import { Pass } from '$lib/state/upkeep.svelte';
  import { announce } from '$lib/storage/changes';
  import { compactSoon } from '$lib/storage/compact';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Some from '$lib/ui/Some.svelte';
  import { SWEPT } from './actions';
  import Context from './Context.svelte';

  interface Props {
    title: string;
    /** Absent while there is nothing to look for. */
    sweep?: Sweep;
    /** Shown above the preview, and told whether the library is being changed. */
    children?: Snippet<[isApplying: boolean]>;
    onapply?: () => Promise<void>;
    /** Gets `true` once the whole library has been rewritten. */
    onclose: (isDone?: boolean) => void;
  }

  const { title, sweep, children, onapply, onclose }: Props = $props();
  const app = useApp();
  const pass = new Pass();

  const TYPING_PAUSE_MS = 250;

  let found: FoundIn[] | undefined = $state.raw();
  let isApplying = $state(false);
  const places = $derived(found?.reduce((sum, { places }) => sum + places, 0) ?? 0);
  const extent = $derived(`${plural(places, 'place')} in ${plural(found?.length ?? 0, 'session')}`);
  // A running import would store more of the same text afterwards.
  const isImporting = $derived(app.importer.status === 'working');

  $effect(() => {
    const wanted = sweep;
    if (untrack(() => isApplying)) return;
    found = undefined;
    pass.stop();
    if (!wanted || isImporting) return;
    const timer = setTimeout(async () => {
      found = await pass.run(({ sweep }, onShare) => sweep.preview(wanted, onShare));
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });

  async function apply(wanted: Sweep): Promise<void> {
    const done = places ? `Redacted ${extent}` : 'Nothing stored had to change';
    isApplying = true;
    const isDone = await pass.run(async ({ sweep }, onShare) => {
      await onapply?.();
      await sweep.apply(wanted, onShare);
      return true;
    });
    isApplying = false;
    if (places) compactSoon();
    announce({ kind: 'settings', ids: [SWEPT] });
    // Search results and lists quote notes too, which change without their session.
    announce({ kind: 'sessions' });
    if (isDone) {
      app.toast(done);
      onclose(true);
    } else if (!pass.problem)
      app.toast('Stopped. Some sessions may not be redacted yet.', { error: true });
  }
</script>

<Dialog {title} onclose={() => onclose()} width={720}>
  {@render children?.(isApplying)}
  {#if pass.problem}<p class="notice danger" role="alert">{pass.problem}</p>{/if}
  <p role="status" class="cluster">
    {#if isApplying || (sweep && !found && !pass.problem)}
      {isApplying
        ? 'Redacting…'
        : isImporting
          ? 'Waiting for the import…'
          : 'Searching the library…'}
      <progress aria-label="Progress" value={pass.share ?? 0}></progress>
    {:else if places}
      <span><b>{extent}</b> will change. This cannot be undone.</span>
    {:else if found}
      Nothing in the library would change.
    {/if}
  </p>
  <Some items={found ?? []} first={20}>
    {#snippet row({ thread, places, examples })}
      <section>
        <h3>
          <span class="truncate">
            {app.library.find(thread)?.title ?? 'A title without its log'}
          </span>
          <span class="muted count">{plural(places, 'place')}</span>
        </h3>
        {#each examples as example (example)}
          <p><span class="small">{example.place}</span> <Context found={example} /></p>
        {/each}
      </section>
    {/snippet}
  </Some>
  {#if places}
    <p class="muted small">
      The browser may keep the old text in its own files for a while. To wipe those as well, back
      up, erase everything and restore.
    </p>
  {/if}
  {#snippet footer()}
    <button class="btn" onclick={() => onclose()}>{isApplying ? 'Stop' : 'Cancel'}</button>
    <button
      class={['btn primary', { danger: places }]}
      disabled={isApplying || !found}
      onclick={() => sweep && apply(sweep)}
    >
      {!found || places ? 'Redact' : sweep?.rules ? 'Done' : 'Remove from later logs'}
    </button>
  {/snippet}
</Dialog>

<style>
  section {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  h3 {
    display: flex;
    justify-content: space-between;
    gap: 12px;
  }

  .count {
    flex: none;
    font-weight: 400;
  }

  section p {
    display: grid;
    grid-template-columns: 90px minmax(0, 1fr);
    align-items: baseline;
    gap: 8px;
    margin-top: 4px;
  }

  progress {
    accent-color: var(--accent);
  }
</style>
