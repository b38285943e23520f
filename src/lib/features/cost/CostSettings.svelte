<script lang="ts">
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
</script>

<SettingRow
  label="Prices"
  hint="Where a log has no cost of its own, Coppice estimates it at API prices. A subscription bills differently."
>
  <CommandButton command="prices.edit">Set prices…</CommandButton>
</SettingRow>
