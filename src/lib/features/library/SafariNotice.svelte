<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';

  const app = useApp();
</script>

<div class="notice cluster" data-testid="safari-notice">
  <p>
    <strong>Safari deletes this library after seven days without a visit.</strong>
    Install Coppice to keep it: Share, then Add to Dock or Add to Home Screen. The installed app starts
    empty, so take a backup along.
  </p>
  <CommandButton command="backup.make">Make a backup</CommandButton>
  <button class="btn" onclick={() => app.attempt(() => app.settings.set('knowsSafariRule', true))}>
    Got it
  </button>
</div>

<style>
  p {
    flex: 1 1 320px;
  }
</style>
