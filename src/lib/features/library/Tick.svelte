<script lang="ts">
  import type { LibraryRow } from '$lib/core/library/listing';
  import type { LibraryList } from './list.svelte';

  const { row, list, name }: { row: LibraryRow; list: LibraryList; name: string } = $props();
</script>

<div role="gridcell">
  <label class={['no-print', { shown: list.selected.length }]}>
    <input
      type="checkbox"
      tabindex="-1"
      aria-label="Select {name}"
      checked={list.isSelected(row.sessions)}
      onclick={({ shiftKey, currentTarget }) =>
        shiftKey && currentTarget.checked ? list.selectUpTo(row) : list.select(row.sessions)}
    />
  </label>
</div>

<style>
  label {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    cursor: pointer;
  }

  @media (hover: hover) {
    :global([role='row']:not(:hover, :focus-visible [data-active])) label:not(.shown) {
      opacity: 0;
    }
  }
</style>
