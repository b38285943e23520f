<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
</script>

<SettingRow label="Backup" hint="Every session with your notes, picks and settings, in one file.">
  <CommandButton command="backup.make" />
</SettingRow>
<SettingRow
  label="Restore"
  hint="Adds what is missing here and replaces nothing. You can also drop a backup on any screen."
>
  <CommandButton command="backup.restore" />
</SettingRow>
<SettingRow label="Erase" hint="All that Coppice keeps in this browser, connected folders too.">
  <CommandButton command="library.erase" class="btn danger" />
</SettingRow>
