<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import Switch from '$lib/ui/Switch.svelte';

  const app = useApp();
  let permission = $state(Notification.permission);

  async function turn(on: boolean): Promise<void> {
    await app.settings.set('notifications', on);
    if (!on) return;
    permission = await Notification.requestPermission();
    if (permission !== 'granted') await app.settings.set('notifications', false);
  }
</script>

<Switch
  label="Notify me when a turn ends"
  hint={permission === 'denied'
    ? 'The browser blocks notifications from this site. Allow them in its site settings first.'
    : 'Or when an agent asks a question, unless you are looking at that session.'}
  checked={app.settings.values.notifications}
  onchange={(on) => app.attempt(() => turn(on))}
/>
