<!-- The parts that a log refers to and that were not imported. -->
<script lang="ts">
  import { plural } from '$lib/core/text/format';

  const { missing, isShared }: { missing: string[]; isShared: boolean } = $props();
  const label = $derived(`${plural(missing.length, 'part')} not imported`);
</script>

<button class="btn chip" popovertarget="missing" aria-label={label}>
  <span class="wide-only">{label}</span>
  <span class="narrow-only">{missing.length} missing</span>
</button>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div id="missing" popover tabindex="0" role="note">
  <ul>
    {#each missing as part, index (index)}<li>Not imported: {part}</li>{/each}
  </ul>
  <p class="muted">
    {isShared
      ? 'This tree was shared with you. Ask its sender for a fuller share.'
      : 'Drop the agent’s log folder on this page to add what it still holds.'}
  </p>
</div>

<style>
  .btn.chip {
    background-color: var(--warn-soft);
    color: var(--warn);
  }

  div {
    inset: 108px 0 auto;
    max-width: min(560px, 100vw - 24px);
    max-height: 50dvh;
    padding: 10px 14px;
    border: 1px solid var(--warn-line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    color: var(--text);
    white-space: normal;
    overflow-wrap: anywhere;
  }

  ul {
    margin: 0 0 6px;
    padding: 0;
    list-style: none;
  }
</style>
