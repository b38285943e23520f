<script lang="ts">
  import { formatWhen } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';

  const { settings } = useApp();
  const { lastBackup } = $derived(settings.values);
</script>

<SettingRow
  label="Backup"
  hint="Every session with your notes, picks and settings, in one file. {lastBackup
    ? `Last backup: ${formatWhen(lastBackup, 'both')}.`
    : 'No backup yet.'}"
>
  <CommandButton command="backup.make" />
</SettingRow>
<SettingRow
  label="Restore"
  hint="Adds what is missing here and replaces nothing. You can also drop a backup on any screen."
>
  <CommandButton command="backup.restore" />
</SettingRow>
<SettingRow label="Erase" hint="All that Coppice keeps in this browser. Log files on disk stay.">
  <CommandButton command="library.erase" class="btn danger" />
</SettingRow>
