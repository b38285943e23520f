import { dev } from '$app/environment';
import type { Feature } from '$lib/state/feature';
import { offers } from './install.svelte';

export default {
  async start() {
    if (dev) return;
    const { workOffline } = await import('$lib/platform/updates');
    // The app works without it, so a refusal is told in the settings and not in an alert.
    await workOffline((apply) => (offers.update = apply)).catch(() => (offers.offline = false));
  },
} satisfies Feature;
