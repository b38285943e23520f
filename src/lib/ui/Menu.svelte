<!-- Brings bits-ui with it, so use it only in components that load lazily. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import Keys from './Keys.svelte';
  import type { MenuItem } from './menu';

  interface Props {
    items: MenuItem[];
    /** The button's content. */
    children: Snippet;
    /** The button's name, where it shows only an icon. */
    label?: string;
    class?: string;
    testid?: string;
    disabled?: boolean;
  }

  const { items, children, label, class: look = 'btn', testid, disabled }: Props = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger
    class={look}
    aria-label={label}
    title={label}
    data-testid={testid}
    {disabled}
  >
    {@render children()}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content
    class="menu"
    align="end"
    strategy="fixed"
    sideOffset={4}
    collisionPadding={8}
    preventScroll={false}
  >
    {#each items as item (item.label)}
      {#if item.divided}<DropdownMenu.Separator class="menu-line" />{/if}
      <DropdownMenu.Item
        class={['menu-item', item.danger && 'danger']}
        disabled={item.disabled}
        data-testid={item.testid}
        onSelect={() => item.run()}
      >
        <span class="words">
          {item.label}
          {#if item.hint}<span class="muted small">{item.hint}</span>{/if}
        </span>
        {#if item.checked}<Check size={14} /><span class="sr-only">(on)</span>{/if}
        {#if item.keys}<Keys keys={item.keys} />{/if}
      </DropdownMenu.Item>
    {/each}
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  :global(.menu) {
    z-index: 50;
    min-width: 200px;
    max-width: min(360px, 100vw - 16px);
    max-height: var(--bits-floating-available-height);
    padding: 4px;
    overflow: auto;
    border: 1px solid var(--line-strong);
    border-radius: 9px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow-high);
  }

  :global(.menu-item) {
    display: flex;
    align-items: center;
    gap: 16px;
    padding: 5px 10px;
    border-radius: 5px;
    outline-offset: -2px;
    cursor: pointer;
  }

  :global(.menu-item[data-highlighted]) {
    background: var(--sunken);
  }

  :global(.menu-item[data-disabled]) {
    opacity: 0.5;
    cursor: default;
  }

  :global(.menu-line) {
    margin: 4px -4px;
    border-top: 1px solid var(--line);
  }

  .words {
    display: grid;
    flex: 1;
  }
</style>
