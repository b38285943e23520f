<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import Switch from '$lib/ui/Switch.svelte';
  import { allRules, offerSweep } from './actions';
  import WordList from './WordList.svelte';

  const app = useApp();
  const { settings } = app;

  let isPreviewing = $state(false);

  /** The switch stays on only once all that is stored has been masked. */
  async function setMasking(isOn: boolean): Promise<void> {
    if (!isOn) return settings.set('maskPersonal', false);
    isPreviewing = true;
    try {
      const title = 'Mask personal data in what is stored';
      const switchOn = (): Promise<void> => settings.set('maskPersonal', true);
      if (!(await offerSweep(app, title, allRules(app, true), switchOn)))
        await settings.set('maskPersonal', false);
    } finally {
      isPreviewing = false;
    }
  }
</script>

<Switch
  label="Mask personal data everywhere"
  hint="Emails, phone numbers, ID numbers, public IP addresses and your account name are always masked in what you make for others. This masks them in the library and in briefs too."
  checked={settings.values.maskPersonal || isPreviewing}
  onchange={(isOn) => app.attempt(() => setMasking(isOn))}
/>
<WordList />
<SettingRow
  label="What is already stored"
  hint="Apply the current rules and these settings to it, after a preview."
>
  <CommandButton command="privacy.rules" />
</SettingRow>
