<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';

  const app = useApp();
  const { settings } = app;
</script>

<SettingRow label="Theme">
  <Segmented
    label="Theme"
    options={[
      { value: 'system', label: 'System' },
      { value: 'light', label: 'Light' },
      { value: 'dark', label: 'Dark' },
    ]}
    value={settings.values.theme}
    onchange={(theme) => app.attempt(() => settings.set('theme', theme))}
  />
</SettingRow>
<SettingRow
  label="Subagents"
  hint="Their steps under their call, in line with the turn’s own, or left out."
>
  <Segmented
    label="Subagents"
    options={[
      { value: 'nested', label: 'Nested' },
      { value: 'flattened', label: 'Flattened' },
      { value: 'hidden', label: 'Hidden' },
    ]}
    value={settings.values.subagents}
    onchange={(mode) => app.attempt(() => settings.set('subagents', mode))}
  />
</SettingRow>
<SettingRow label="Keys" hint="Press ? on any screen.">
  <CommandButton command="keys.show" />
</SettingRow>
