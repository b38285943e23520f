<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import FolderList from './FolderList.svelte';
  import { canFollow } from './folders.svelte';
  import NotifySwitch from './NotifySwitch.svelte';

  const hint = canFollow()
    ? 'New sessions appear by themselves, and open ones grow as the agent works.'
    : 'This browser cannot follow a folder. Chrome and Edge can.';
</script>

<SettingRow label="Agents’ folders" {hint}>
  <CommandButton command={canFollow() ? 'live.connect' : 'import.folder'} />
</SettingRow>
{#if canFollow()}
  <FolderList />
  <NotifySwitch />
{/if}
