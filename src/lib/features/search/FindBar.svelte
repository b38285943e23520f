<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { searchFor } from '$lib/state/found.svelte';
  import { finder } from './finder.svelte';
  import HitText from './HitText.svelte';

  const app = useApp();
  let field: HTMLInputElement | undefined = $state();
  let cameFrom: Element | null = null;
  let typed = false;

  const hit = $derived(finder.hits?.[finder.index]);
  const status = $derived.by(() => {
    const { hits, index, problem, query } = finder;
    if (!hits) return problem || (query.trim() && 'Searching…');
    if (hit) return `${(index + 1).toLocaleString('en')} of ${hits.length.toLocaleString('en')}`;
    return hits.length ? plural(hits.length, 'hit') : 'No hits';
  });

  const step = (by: 1 | -1): void => void app.attempt(() => finder.step(app, by));

  function close(): void {
    finder.close();
    if (cameFrom instanceof HTMLElement) cameFrom.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && event.target === field) step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }

  $effect(() => {
    if (!finder.opened || !field) return;
    if (document.activeElement !== field) cameFrom = document.activeElement;
    field.focus();
    field.select();
  });

  $effect(() => {
    const { session } = app;
    if (!session || !field) return;
    void [finder.query, session.revision, session.marks];
    untrack(() => finder.search(app, session, { jump: typed }));
    typed = false;
  });
</script>

{#if finder.opened && app.session}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
  <div class="bar" role="search" aria-label="This session" {onkeydown}>
    <input
      class="input"
      placeholder="Find in this session"
      aria-label="Find in this session"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      data-testid="find-input"
      bind:value={() => finder.query, (query) => ((typed = true), (finder.query = query))}
      bind:this={field}
    />
    <button
      class="btn icon"
      aria-label="Previous hit"
      title="Previous (Shift+Enter)"
      onclick={() => step(-1)}
    >
      <ChevronUp size={15} />
    </button>
    <button class="btn icon" aria-label="Next hit" title="Next (Enter)" onclick={() => step(1)}>
      <ChevronDown size={15} />
    </button>
    <p class="answer truncate" role="status">
      <span class={['count', finder.problem ? 'danger' : 'muted']} data-testid="find-status">
        {status}
      </span>
      {#if hit}
        <span class="wide-only" data-testid="find-hit">
          <span class="muted small">{hit.number ?? ''} {hit.label}</span>
          <HitText {hit} />
        </span>
      {/if}
    </p>
    <button class="btn quiet wide-only" onclick={() => searchFor(app, finder.query)}>
      Search all sessions
    </button>
    <button class="btn quiet icon" aria-label="Close find" title="Close (Esc)" onclick={close}>
      <X size={15} />
    </button>
  </div>
{/if}

<style>
  [role='search'].bar {
    display: flex;
    align-items: center;
    gap: 6px;
    margin: 0;
    padding: 6px 8px 6px var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--canvas);
  }

  input {
    flex: 0 1 280px;
  }

  .answer {
    flex: 1 0 76px;
    width: 0;
  }

  .count {
    margin: 0 8px 0 4px;
    font-variant-numeric: tabular-nums;
  }
</style>
