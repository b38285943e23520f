<!-- Writes the query's filters, so that nobody has to learn them. -->
<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import Glyph from '$lib/ui/Glyph.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  interface Props {
    query: string;
    /** The query was changed, and the user may want to type on. */
    onchange: () => void;
  }

  let { query = $bindable(), onchange }: Props = $props();
  const { library } = useApp();

  const MOST_CHOICES = 20;
  const KINDS = {
    'is:prompt': 'My prompts',
    'is:correction': 'My corrections',
    'is:error': 'Errors',
  };
  const PERIODS = { today: 'Today', '7d': 'Last 7 days', '30d': 'Last 30 days' };
  const STARTS = { 'file:': 'File', 'tool:': 'Tool', '"': 'Phrase', 'OR ': 'Or', '-': 'Without' };

  const filterOf = (name: string): RegExp =>
    new RegExp(String.raw`(?:^|\s)${name}:("[^"]*"|\S*)`, 'gi');
  const valueOf = (name: string): string | undefined =>
    filterOf(name).exec(query)?.[1]?.replaceAll('"', '');

  function append(text: string): void {
    query = `${query.trim()} ${text}`.trimStart();
    onchange();
  }

  /** Replaces a filter's value, or without one removes the filter. */
  function set(name: string, value?: string): void {
    query = query.replace(filterOf(name), '');
    append(value ? `${name}:${/\s/.test(value) ? `"${value}"` : value} ` : '');
  }

  const distinct = (names: string[]): [string, string][] =>
    [...new Set(names)].slice(0, MOST_CHOICES).map((name) => [name, name]);
  const lists = $derived([
    {
      name: 'project',
      title: 'Project',
      choices: distinct(
        library.sessions.flatMap((row) => (row.folder ? library.homeOf(row).project.name : [])),
      ),
    },
    {
      name: 'agent',
      title: 'Agent',
      choices: distinct(library.sessions.map(({ agent }) => agent)),
    },
    { name: 'after', title: 'Since', choices: Object.entries(PERIODS) },
  ]);
</script>

<div class="chips" role="group" aria-label="Filters">
  {#each Object.entries(KINDS) as [filter, title] (filter)}
    {const kind = $derived(filter.slice('is:'.length))}
    {const isOn = $derived(valueOf('is') === kind)}
    <button
      class="btn small"
      aria-pressed={isOn}
      onclick={() => set('is', isOn ? undefined : kind)}
    >
      {title}
    </button>
  {/each}
  {#each lists as { name, title, choices } (name)}
    {const value = $derived(valueOf(name))}
    <Menu
      class="btn small {value ? 'on' : ''}"
      items={[
        ...choices.map(([choice, label]) => ({
          label,
          checked: choice === value,
          run: () => set(name, choice),
        })),
        { label: 'Any', checked: !value, divided: true, run: () => set(name) },
      ]}
    >
      {title}{value ? `: ${value}` : ''}
      <Glyph name="chevron" />
    </Menu>
  {/each}
  {#each Object.entries({ 'before:': 'Before', ...STARTS }) as [start, title] (start)}
    <button class="btn small quiet" onclick={() => append(start)}>+ {title}</button>
  {/each}
</div>

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }

  .chips :global(.btn) {
    border-radius: 12px;
  }

  .chips :global(svg) {
    rotate: 90deg;
  }
</style>
