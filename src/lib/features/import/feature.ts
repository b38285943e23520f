import { eager, type Feature } from '$lib/state/feature';
import OpenFiles from './OpenFiles.svelte';

export default {
  slots: [{ slot: 'topBar', order: 90, component: eager(OpenFiles) }],
} satisfies Feature;
