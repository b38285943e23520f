<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { plural } from '$lib/core/text/format';
  import { Query } from '$lib/state/query.svelte';
  import type { Choices } from './choices.svelte';
  import Rows from './Rows.svelte';
  import Suspects from './Suspects.svelte';

  const { choices }: { choices: Choices } = $props();

  let typed = $state('');
  let field: HTMLElement | undefined = $state();
  const search = $derived(typed.trim());
  const found = new Query(() => {
    const [{ job, key }, text] = [choices, search];
    return {
      about: key,
      ask: async (worker) => ({ job, text, ...(await worker.share.count(job, text)) }),
    };
  });
  const matches = $derived(found.value?.text === search ? found.value.matches : 0);

  const earlier = $derived(
    `${plural(choices.removedEarlier.length, 'text')} from an earlier review`,
  );

  function removeFound(): void {
    choices.remove([search]);
    typed = '';
    field?.focus();
  }
</script>

<div class="search">
  <input
    class="input"
    type="search"
    aria-label="Search what will leave"
    placeholder="Search what will leave"
    bind:value={typed}
    bind:this={field}
  />
  {#if matches}
    <button class="btn" onclick={removeFound}>Remove {plural(matches, 'match', 'matches')}</button>
  {/if}
</div>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div class="text" role="region" aria-label="What will leave" tabindex="0">
  {#if !found.value}
    <p class="muted empty">{found.problem ?? 'Checking all of the session…'}</p>
  {:else if !found.value.rows}
    <p class="muted empty" role="status">“{found.value.text}” is not in what will leave.</p>
  {:else}
    {#key found.value}
      <Rows job={found.value.job} search={found.value.text} count={found.value.rows} />
    {/key}
  {/if}
</div>

<Suspects {choices} onshow={(text) => (typed = text)} />

{#if choices.removed.length || choices.removedEarlier.length}
  <div class="cluster removed" role="group" aria-label="Removed from this share">
    <span class="muted small">Removed from this share:</span>
    {#each choices.removed as text (text)}
      <button
        class="btn small"
        aria-label="Put back {text}"
        onclick={() => choices.restore([text])}
      >
        <s class="truncate">{text}</s><X size={12} />
      </button>
    {/each}
    {#if choices.removedEarlier.length}
      <button
        class="btn small"
        aria-label="Put back {earlier}"
        onclick={() => choices.restore(choices.removedEarlier)}
      >
        {earlier}<X size={12} />
      </button>
    {/if}
  </div>
{/if}

<style>
  .search {
    display: flex;
    gap: 8px;
  }

  input {
    flex: 1;
  }

  .text {
    flex: 1 1 0;
    min-height: 140px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--canvas);
    overflow-anchor: none;
  }

  .empty {
    padding: 24px;
    text-align: center;
    overflow-wrap: anywhere;
  }

  .removed {
    flex: none;
    gap: 4px;
    max-height: 56px;
    overflow: auto;
  }

  s {
    max-width: 160px;
  }
</style>
