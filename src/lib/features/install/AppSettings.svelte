<script lang="ts">
  import { version } from '$app/environment';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import { version as release } from '../../../../package.json';
  import { offers } from './offers.svelte';

  const installHint = $derived.by(() => {
    if (matchMedia('(display-mode: standalone)').matches) return 'Coppice is installed.';
    return offers.install
      ? 'Gives Coppice a window of its own, and lets it open .jsonl files from your file manager.'
      : 'If it is not installed yet, look for Install, Add to Dock or Add to Home Screen in the browser’s menu.';
  });
  // SvelteKit names a build after the time at which it was made.
  const built = new Date(Number(version)).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const versionHint = $derived(
    offers.offline
      ? 'It works offline, and asks before it updates.'
      : 'This browser does not let it work offline.',
  );
</script>

<SettingRow label="Install" hint={installHint}>
  {#if offers.install}<CommandButton command="app.install">Install</CommandButton>{/if}
</SettingRow>
<SettingRow label="Version" hint="{release}, built {built}. {versionHint}">
  {#if offers.update}<CommandButton command="app.update">Update</CommandButton>{/if}
  <a href="third-party-notices.txt" target="_blank">Licences</a>
</SettingRow>
