<!-- A dialog with a search field over a list. Focus stays in the field. -->
<script lang="ts" generics="Item extends PickerItem">
  import Search from '@lucide/svelte/icons/search';
  import Dialog from './Dialog.svelte';
  import Keys from './Keys.svelte';
  import type { PickerItem } from './picker';

  interface Props {
    title: string;
    placeholder: string;
    search: (query: string) => { title: string; items: Item[] }[];
    /** Enter waits for this, so that fast typing is not answered from what has yet to load. */
    ready?: () => Promise<unknown>;
    onpick: (item: Item) => unknown;
    onclose: () => void;
  }

  const { title, placeholder, search, ready, onpick, onclose }: Props = $props();
  const id = $props.id();

  let query = $state('');
  let wanted = $state(0);
  const groups = $derived(search(query.trim()));
  const items = $derived(groups.flatMap((group) => group.items));
  const active = $derived(Math.min(wanted, items.length - 1));

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    if (event.isComposing || !['ArrowDown', 'ArrowUp', 'Enter'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') {
      await ready?.();
      const item = items[active];
      if (item) onpick(item);
    } else if (items.length) {
      wanted = (active + (event.key === 'ArrowDown' ? 1 : items.length - 1)) % items.length;
      document.getElementById(`${id}-${wanted}`)?.scrollIntoView({ block: 'nearest' });
    }
  }
</script>

<Dialog {title} {onclose} width={620} bare>
  <div class="field">
    <Search size={16} />
    <input
      role="combobox"
      aria-label={placeholder}
      aria-expanded={items.length > 0}
      aria-controls={id}
      aria-activedescendant={items.length ? `${id}-${active}` : undefined}
      autocomplete="off"
      spellcheck="false"
      data-autofocus
      {placeholder}
      {onkeydown}
      oninput={() => (wanted = 0)}
      bind:value={query}
    />
  </div>
  <div {id} class="list" role="listbox" aria-label="Results" tabindex="-1" hidden={!items.length}>
    {#each groups as group (group.title)}
      <div role="group" aria-label={group.title}>
        <p class="muted small" aria-hidden="true">{group.title}</p>
        {#each group.items as item, position (position)}
          {const index = $derived(items.indexOf(item))}
          <!-- svelte-ignore a11y_click_events_have_key_events (the field takes the keys) -->
          <div
            id="{id}-{index}"
            role="option"
            tabindex="-1"
            aria-selected={index === active}
            onpointermove={() => (wanted = index)}
            onclick={() => onpick(item)}
          >
            {#if item.prefix}<span class="muted prefix">{item.prefix}</span>{/if}
            <span class="truncate title">{item.title}</span>
            {#if item.detail}<span class="muted small truncate detail">{item.detail}</span>{/if}
            {#if item.keys}<Keys keys={item.keys} />{/if}
          </div>
        {/each}
      </div>
    {/each}
  </div>
  {#if !items.length}<p class="muted none" role="status">Nothing matches “{query.trim()}”.</p>{/if}
</Dialog>

<style>
  .field {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
    color: var(--muted);
  }

  .field:focus-within {
    border-color: var(--accent);
  }

  input {
    flex: 1;
    min-width: 0;
    height: 48px;
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    color: var(--text);
    font-size: var(--text-large);
  }

  .list {
    padding: 0 6px 6px;
    overflow: auto;
    scroll-padding: 32px 0 6px;
  }

  p {
    padding: 10px 10px 3px;
  }

  .none {
    padding: 16px;
    overflow-wrap: anywhere;
  }

  [role='option'] {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 32px;
    padding: 0 10px;
    border-radius: var(--radius);
    cursor: pointer;
  }

  [aria-selected='true'] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent-line);
  }

  .prefix {
    font-variant-numeric: tabular-nums;
  }

  .title {
    flex: 1;
  }

  .detail {
    max-width: 40%;
  }
</style>
