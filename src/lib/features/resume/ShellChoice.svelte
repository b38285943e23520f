<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';

  const app = useApp();
</script>

<select
  class="input small"
  aria-label="Shell"
  bind:value={
    () => app.settings.values.shell,
    (shell) => void app.attempt(() => app.settings.set('shell', shell))
  }
>
  <option value="posix">bash, zsh</option>
  <option value="powershell">PowerShell</option>
</select>

<style>
  select {
    --control: 24px;
    width: fit-content;
    padding: 0 4px;
  }
</style>
