<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import Segmented from '$lib/ui/Segmented.svelte';
  import type { Choices, Picking } from './choices.svelte';

  const { choices = $bindable() }: { choices: Choices } = $props();

  const SCOPES = [
    { value: 'whole', label: 'Whole tree' },
    { value: 'branch', label: 'Branch' },
    { value: 'selection', label: 'Selection' },
  ] as const;

  const LEVELS = [
    ['outline', 'Outline only', 'Labels, outcome lines, counts and the paths of changed files.'],
    [
      'conversation',
      'Conversation',
      'Prompts, replies, plans, subagents’ tasks, and a line for each call.',
    ],
    ['tools', 'With tool output', 'Also file contents, diffs and what commands printed.'],
  ] as const;

  const pickings = $derived.by(() => {
    const all: { value: Picking; label: string }[] = [{ value: 'numbers', label: 'By number' }];
    if (choices.starred.length) all.push({ value: 'starred', label: 'Starred' });
    if (choices.filtered.length) all.push({ value: 'filtered', label: 'Filtered' });
    return all;
  });
  const selected = $derived(choices.session.selected);
</script>

<fieldset>
  <legend>Which part</legend>
  <Segmented
    label="Which part"
    options={SCOPES}
    value={choices.kind}
    onchange={(kind) => (choices.kind = kind)}
  />
  {#if choices.kind === 'branch' && selected}
    <p class="muted small">
      From <b>{selected.number ?? selected.steps?.join('–')} {selected.label}</b>, with all under
      it.
    </p>
  {:else if choices.kind === 'selection'}
    {#if pickings.length > 1}
      <Segmented
        label="Select"
        options={pickings}
        value={choices.picking}
        onchange={(picking) => (choices.picking = picking)}
      />
    {/if}
    {#if choices.picking === 'numbers'}
      <input
        class="input"
        aria-label="Numbers of turns or steps"
        placeholder="3, 5-8, 9.2"
        bind:value={choices.numbers}
      />
      {#if choices.typed.unknown.length}
        <p class="danger small">Nothing is numbered {choices.typed.unknown.join(', ')}.</p>
      {/if}
    {:else}
      <p class="muted small">
        {plural(choices[choices.picking].length, 'node')}, with their steps.
      </p>
    {/if}
  {/if}
</fieldset>

<fieldset>
  <legend>How much</legend>
  {#each LEVELS as [value, label, hint] (value)}
    <label>
      <input type="radio" name="share-level" {value} bind:group={choices.level} />
      <span>{label}<span class="muted small">{hint}</span></span>
    </label>
  {/each}
</fieldset>

<fieldset>
  <legend>Also include</legend>
  <label>
    <input type="checkbox" disabled={choices.level === 'outline'} bind:checked={choices.thinking} />
    The agent’s thinking
  </label>
  <label>
    <input type="checkbox" bind:checked={choices.notes} />
    <span>
      My private notes<span class="muted small">And whatever was hidden from the model.</span>
    </span>
  </label>
</fieldset>

<style>
  fieldset {
    display: flex;
    flex-direction: column;
    gap: 6px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
    overflow-wrap: anywhere;
  }

  legend {
    margin-bottom: 6px;
    padding: 0;
    font-weight: 600;
  }

  label {
    display: flex;
    align-items: baseline;
    gap: 8px;
    min-height: 24px;
  }

  label input {
    flex: none;
    margin: 0;
    translate: 0 2px;
  }

  label .small {
    display: block;
  }
</style>
