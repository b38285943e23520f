<script lang="ts">
  import type { LibraryRow } from '$lib/core/library/listing';
  import type { Shelf } from './shelf.svelte';

  const { row, shelf, name }: { row: LibraryRow; shelf: Shelf; name: string } = $props();
</script>

<div role="gridcell">
  <label class={['no-print', { shown: shelf.selected.length }]}>
    <input
      type="checkbox"
      tabindex="-1"
      aria-label="Select {name}"
      checked={shelf.isSelected(row.sessions)}
      onclick={({ shiftKey, currentTarget }) =>
        shiftKey && currentTarget.checked ? shelf.selectUpTo(row) : shelf.select(row.sessions)}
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
