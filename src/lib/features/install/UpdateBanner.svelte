<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { offers } from './offers.svelte';
</script>

<div class="notice cluster">
  <p role="status">
    {#if offers.consent === 'waiting'}
      Coppice will update as soon as the running import ends.
    {:else}
      A new version of Coppice is ready. Updating reloads this tab and keeps your library.
    {/if}
  </p>
  {#if offers.consent === 'unasked'}
    <CommandButton command="app.update" class="btn primary small">Update</CommandButton>
    <button class="btn small" onclick={() => (offers.consent = 'later')}>Later</button>
  {/if}
</div>

<style>
  .notice {
    border-color: var(--accent-line);
    background: var(--accent-soft);
  }

  p {
    flex: 1 1 240px;
  }
</style>
