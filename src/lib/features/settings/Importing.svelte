<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import Switch from '$lib/ui/Switch.svelte';

  const app = useApp();
</script>

<Switch
  label="Strict import"
  hint="Refuse a file at its first bad line. Otherwise the rest is read, and the report lists such lines."
  checked={app.settings.values.strict}
  onchange={(strict) => app.attempt(() => app.settings.set('strict', strict))}
/>
<SettingRow label="Log folders" hint="Where each agent keeps its logs, and a sample session.">
  <a class="btn" href="#/welcome">Show the folders</a>
</SettingRow>
