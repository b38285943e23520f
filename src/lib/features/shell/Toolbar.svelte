<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Menu from '$lib/ui/Menu.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { focusTree } from './focus';
  import Slot from './Slot.svelte';
  import { FILTER_SWITCHES, showView, SUBAGENT_MODES } from './view-commands';

  const { session }: SessionProps = $props();
  const app = useApp();
  const { commands } = app;

  const views = app.features.views.map(({ id, title }) => ({
    value: id,
    label: title,
    testid: `view-${id}`,
  }));

  const switchedOn = $derived(FILTER_SWITCHES.filter(({ name }) => session.filters[name]));
  const shown = $derived(
    switchedOn.length > 1 ? `${switchedOn.length} filters` : (switchedOn[0]?.label ?? 'All'),
  );
  const items = $derived([
    ...FILTER_SWITCHES.map(({ name, label, key }) => ({
      label,
      keys: key,
      checked: session.filters[name],
      run: () => commands.run(`filter.${name}`),
    })),
    ...commands.menu([['filter.clear']]),
    ...(session.summary.stats.subagents ? SUBAGENT_MODES : []).map(({ mode, label }, index) => ({
      label,
      divided: !index,
      checked: app.settings.values.subagents === mode,
      run: () => commands.run(`subagents.${mode}`),
    })),
    ...commands
      .menu([['view.unfoldAll', 'view.foldAll', 'view.resetFolds']])
      .map((item, index) => ({ ...item, divided: !index })),
  ]);

  function leaveField(event: KeyboardEvent): void {
    const leaves = event.key === 'Escape' ? !session.filters.text : event.key === 'ArrowDown';
    if (leaves) void focusTree();
  }
</script>

<div class="toolbar no-print">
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
    onkeydown={leaveField}
  />
  <Menu {items} testid="show" class={switchedOn.length ? 'btn on' : 'btn'}>
    <span>Show<span class="choice">: {shown.toLowerCase()}</span></span>
    <ChevronDown size={14} />
  </Menu>
  <Slot name="viewToolbar" {session} />
  {#if !session.paneOpen}
    <CommandButton command="pane.transcript" class="btn read">Read</CommandButton>
  {/if}
</div>

<style>
  .toolbar {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    min-height: var(--bar);
    padding: calc((var(--bar) - var(--control) - 2px) / 2) var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  input {
    flex: 1 1 44px;
    width: 44px;
    max-width: 150px;
  }

  /* The unseen button would keep its room, and cut the placeholder short on a phone. */
  input:placeholder-shown::-webkit-search-cancel-button {
    display: none;
  }

  .toolbar > :global(.read) {
    margin-left: auto;
  }

  @media (max-width: 600px) {
    .choice {
      position: absolute;
      left: 0;
      clip-path: inset(50%);
    }

    .toolbar {
      gap: 4px;
    }

    .toolbar :global(:is(.segmented button, .btn)) {
      padding: 0 8px;
    }
  }
</style>
