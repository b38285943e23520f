<!-- Shows that folders are followed, and how many sessions stopped while the user looked elsewhere. -->
<script lang="ts">
  import Radio from '@lucide/svelte/icons/radio';
  import Unplug from '@lucide/svelte/icons/unplug';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import { folders } from './folders.svelte';
  import { unseenSessions } from './unseen';

  const app = useApp();
  const { settings } = app;
  let focused = $state(document.hasFocus());

  const count = $derived(unseenSessions(app).length);
  const paused = $derived(folders.stopped.some(({ state }) => state === 'paused'));
  const name = $derived(
    folders.stopped.length
      ? 'Live: stopped'
      : `Live${count ? `: ${plural(count, 'session')} to look at` : ''}`,
  );

  $effect(() => {
    const { unseen } = settings.values;
    const rest = unseen.filter((id) => !app.session?.summary.threads.includes(id));
    if (focused && rest.length < unseen.length)
      void app.attempt(() => settings.set('unseen', rest));
  });

  $effect(() => {
    // Only an installed app has a badge, and 0 clears it.
    const show = (badge: number): void => void navigator.setAppBadge?.(badge).catch(() => {});
    show(count);
    return () => show(0);
  });
</script>

<svelte:window onfocus={() => (focused = true)} onblur={() => (focused = false)} />

{#if paused}
  <CommandButton command="live.reconnect" class="btn attention" aria-label="Reconnect">
    <Unplug size={15} /><span class="wide-only">Reconnect</span>
  </CommandButton>
{:else}
  <CommandButton
    command="live.connect"
    class={['btn', folders.stopped.length ? 'attention' : 'quiet']}
    title={name}
    aria-label={name}
  >
    {#if folders.stopped.length}
      <Unplug size={15} /><span class="wide-only">Live: stopped</span>
    {:else}
      <Radio size={15} color="var(--accent)" /><span class="wide-only">Live</span>
      {#if count}<span class="count">{count}</span>{/if}
    {/if}
  </CommandButton>
{/if}

<style>
  :global(.btn.attention) {
    border-color: var(--warn-line);
    background-color: var(--warn-soft);
  }

  .count {
    min-width: 18px;
    padding: 0 5px;
    border-radius: 9px;
    background: var(--accent);
    color: var(--on-accent);
    font: 650 11px / 18px var(--font);
  }
</style>
