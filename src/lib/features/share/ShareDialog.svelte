<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { formatBytes, plural } from '$lib/core/text/format';
  import { download, fileStem } from '$lib/platform/download';
  import { sessionWorker } from '$lib/platform/session-client';
  import { useApp } from '$lib/state/app.svelte';
  import { Query } from '$lib/state/query.svelte';
  import type { OpenSession } from '$lib/state/session.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import tokens from '$lib/ui/tokens.css?raw';
  import { Choices } from './choices.svelte';
  import Contents from './Contents.svelte';
  import Options from './Options.svelte';
  import pageStyles from './page.css?raw';

  const { session, onclose }: { session: OpenSession; onclose: () => void } = $props();

  const app = useApp();
  let choices = $state(
    new Choices(
      untrack(() => session),
      app.settings,
    ),
  );
  const prepared = new Query(() => {
    const { key, job, obstacle } = choices;
    return {
      about: obstacle ?? key,
      ask: async (worker) => (obstacle ? undefined : worker.share.prepare(job)),
    };
  });
  const file = $derived(prepared.value);
  let isWritingPage = $state(false);

  async function savePage(title: string): Promise<void> {
    isWritingPage = true;
    await app.attempt(async () => {
      const page = await sessionWorker().share.page(choices.job, tokens + pageStyles);
      download(`${fileStem(title)}.html`, page);
    });
    isWritingPage = false;
  }

  onDestroy(() => void sessionWorker().share.close());
</script>

<Dialog title="Review and share" width={1040} {onclose}>
  <div class="columns">
    <div class="options">
      <Options bind:choices />
      <p class="notice small">
        Secrets, personal data and your listed words are masked, but patterns cannot catch
        everything. Read it first.
      </p>
    </div>
    <div class="review">
      {#if choices.obstacle}
        <p class="muted obstacle">{choices.obstacle}</p>
      {:else}
        <Contents {choices} />
      {/if}
    </div>
  </div>
  {#snippet footer()}
    <p class={['size', prepared.problem || file?.isTooLarge ? 'danger' : 'muted']} role="status">
      {#if file}
        {file.turns ? plural(file.turns, 'turn') : plural(file.nodes, 'node')} ·
        {formatBytes(file.json.size)}
        {#if file.isTooLarge}· too large for Coppice to open again. Share less of it.{/if}
      {:else if !choices.obstacle}
        {prepared.problem ?? 'Preparing…'}
      {/if}
    </p>
    <button
      class="btn"
      title="One read-only page, for someone without Coppice"
      disabled={!file || isWritingPage}
      onclick={() => file && savePage(file.title)}
    >
      Download web page
    </button>
    <button
      class="btn primary"
      title="To open in Coppice, and to resume from"
      data-testid="share-download"
      disabled={!file || file.isTooLarge}
      onclick={() => file && download(`${fileStem(file.title)}.coppice.json`, file.json)}
    >
      Download JSON
    </button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: 272px minmax(0, 1fr);
    gap: 20px;
  }

  .options,
  .review {
    display: flex;
    flex-direction: column;
    gap: 16px;
  }

  .review {
    gap: 8px;
    height: clamp(440px, 100dvh - 190px, 680px);
  }

  .obstacle {
    margin: auto;
  }

  .size {
    flex: 1 1 160px;
  }

  @media (max-width: 760px) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }

    .size {
      flex-basis: 100%;
    }
  }
</style>
