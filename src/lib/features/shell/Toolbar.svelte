<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Menu from '$lib/ui/Menu.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slot from './Slot.svelte';
  import { FILTER_SWITCHES, showView, SUBAGENT_MODES } from './view-commands';

  const { session }: SessionProps = $props();
  const app = useApp();

  const views = app.features.views.map(({ id, title }) => ({
    value: id,
    label: title,
    testid: `view-${id}`,
  }));

  const subagentItems = $derived(
    SUBAGENT_MODES.map(({ mode, label }) => ({
      label,
      checked: app.settings.values.subagents === mode,
      run: () => app.commands.run(`subagents.${mode}`),
    })),
  );

  function leaveOnEscape(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key === 'Escape' && !session.filters.text) event.currentTarget.blur();
  }
</script>

<div class="toolbar cluster no-print">
  <Segmented label="View" options={views} value={app.view} onchange={(id) => showView(app, id)} />
  <input
    id="filter"
    class="input"
    type="search"
    placeholder="Filter"
    aria-label="Filter"
    autocomplete="off"
    spellcheck="false"
    bind:value={() => session.filters.text, (text) => session.filter({ text })}
    onkeydown={leaveOnEscape}
  />
  <div class="switches">
    {#each FILTER_SWITCHES as { name, label } (name)}
      <button
        class="btn"
        aria-pressed={session.filters[name]}
        onclick={() => app.commands.run(`filter.${name}`)}
      >
        {label}
      </button>
    {/each}
    {#if session.summary.stats.subagents}
      <Menu items={subagentItems}>Subagents <ChevronDown size={14} /></Menu>
    {/if}
  </div>
  <div class="extras cluster"><Slot name="viewToolbar" {session} /></div>
</div>

<style>
  input {
    flex: 1 1 90px;
    width: 90px;
    max-width: 260px;
  }

  .switches {
    display: flex;
    gap: 6px;
    margin: -3px;
    padding: 3px;
    overflow-x: auto;
    scrollbar-width: none;
  }

  .extras {
    margin-left: auto;
  }

  .extras:not(:has(:global(*))) {
    display: none;
  }

  /* The switches fill a row, which would leave a view's own button alone on a third. */
  @media (max-width: 760px) {
    .switches {
      order: 1;
    }
  }
</style>
