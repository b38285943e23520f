<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import { Query } from '$lib/state/query.svelte';
  import type { Choices } from './choices.svelte';

  const { choices, onshow }: { choices: Choices; onshow: (text: string) => void } = $props();

  const MOST_LISTED = 100;

  const query = new Query(() => {
    const { job } = choices;
    const about = JSON.stringify({ ...job.request, removed: [] });
    return { about, ask: (worker) => worker.share.suspects(job) };
  });
  const suspects = $derived(query.value?.filter(({ text }) => !choices.removed.includes(text)));
  let heading: HTMLElement | undefined = $state();

  function remove(texts: string[]): void {
    choices.remove(texts);
    heading?.focus();
  }
</script>

<section aria-label="Still looks suspicious">
  <div class="row">
    <h3 tabindex="-1" bind:this={heading} aria-live="polite">
      {#if !suspects}
        {query.problem ?? 'Looking for anything suspicious…'}
      {:else if suspects.length}
        {plural(suspects.length, 'text still looks', 'texts still look')} suspicious
      {:else}
        Nothing else looks suspicious
      {/if}
    </h3>
    {#if suspects && suspects.length > 1}
      <button class="btn small" onclick={() => remove(suspects.map(({ text }) => text))}>
        Remove all
      </button>
    {/if}
  </div>
  {#if suspects?.length}
    <ul>
      {#each suspects.slice(0, MOST_LISTED) as { text, reason, count } (text)}
        <li class="row">
          <button class="text truncate" title="Show where it stands" onclick={() => onshow(text)}>
            {text}
          </button>
          <span class="muted small truncate">{reason}{count > 1 ? ` · ${count}×` : ''}</span>
          <button class="btn small" aria-label="Remove {text}" onclick={() => remove([text])}>
            Remove
          </button>
        </li>
      {/each}
      {#if suspects.length > MOST_LISTED}
        <li class="muted small">And {suspects.length - MOST_LISTED} more.</li>
      {/if}
    </ul>
  {/if}
</section>

<style>
  .row {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 28px;
  }

  h3 {
    flex: 1;
    font-size: inherit;
    outline: none;
  }

  ul {
    max-height: 126px;
    margin: 4px 0 0;
    padding: 2px 4px 2px 10px;
    overflow: auto;
    border: 1px solid var(--warn-line);
    border-radius: var(--radius);
    background: var(--warn-soft);
    list-style: none;
  }

  .text {
    flex: 1 1 50%;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    font: var(--text-small) var(--mono);
    text-align: left;
    cursor: pointer;
  }

  .text:hover {
    text-decoration: underline;
  }
</style>
