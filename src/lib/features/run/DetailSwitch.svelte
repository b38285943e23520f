<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';

  const app = useApp();
  const { settings } = app;
  const CHOICES = [1, 5, 20, 100, 0];
</script>

{#if settings.values.runDetail}
  <select
    class="input"
    aria-label="Output shown"
    bind:value={
      () => settings.values.runOutputLines,
      (lines) => app.attempt(() => settings.set('runOutputLines', lines))
    }
  >
    {#each CHOICES as lines (lines)}
      <option value={lines}>{lines ? plural(lines, 'line') : 'All lines'}</option>
    {/each}
  </select>
{/if}
<button
  class="btn"
  aria-pressed={settings.values.runDetail}
  title="Show each call's arguments and output (V)"
  onclick={() => app.commands.run('run.detail')}
>
  Detail
</button>
