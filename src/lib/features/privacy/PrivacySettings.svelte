<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import Switch from '$lib/ui/Switch.svelte';
  import { applyRules, offerSweep } from './actions';

  const app = useApp();
  const { settings } = app;
  const id = $props.id();

  let typed = $state('');

  async function setStrict(isOn: boolean): Promise<void> {
    await settings.set('maskPersonal', isOn);
    if (isOn) await applyRules(app, 'Mask personal data in what is stored');
  }

  async function add(): Promise<void> {
    const words = typed.split(',').flatMap((word) => word.trim() || []);
    if (!words.length) return;
    await settings.set('words', [...new Set([...settings.values.words, ...words])]);
    typed = '';
    await offerSweep(app, 'Remove from what is stored', { words });
  }

  const drop = (word: string): Promise<void> =>
    settings.set(
      'words',
      settings.values.words.filter((other) => other !== word),
    );
</script>

<Switch
  label="Mask personal data everywhere"
  hint="Emails, phone numbers, ID numbers, public IP addresses and your account name are always masked in what you make for others. This masks them in the library and in briefs too."
  checked={settings.values.maskPersonal}
  onchange={(isOn) => app.attempt(() => setStrict(isOn))}
/>
<SettingRow
  label="Words to remove"
  hint="Names of clients or projects, separated by commas. The list stays in this browser: it is in no share and no backup."
  control={id}
>
  <form
    class="cluster"
    onsubmit={(event) => {
      event.preventDefault();
      void app.attempt(add);
    }}
  >
    <input {id} class="input" autocomplete="off" spellcheck="false" bind:value={typed} />
    <button class="btn" disabled={!typed.trim()}>Add</button>
  </form>
</SettingRow>
{#if settings.values.words.length}
  <ul class="cluster" aria-label="Your words">
    {#each settings.values.words as word (word)}
      <li>
        <span class="truncate">{word}</span>
        <button
          class="btn quiet icon small"
          aria-label="Stop removing {word}"
          onclick={() => app.attempt(() => drop(word))}
        >
          <X size={14} />
        </button>
      </li>
    {/each}
  </ul>
{/if}
<SettingRow
  label="What is already stored"
  hint="Apply the current rules and these settings to it, after a preview."
>
  <CommandButton command="privacy.rules" />
</SettingRow>

<style>
  ul {
    margin: -6px 0 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    max-width: 100%;
    padding-left: 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
