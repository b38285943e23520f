import type { App } from '$lib/state/app.svelte';
import type { LibraryEntry } from '$lib/state/library.svelte';

/** Sessions whose agent stopped since the user last looked at them, the latest first. */
export const unseenSessions = ({ settings, library }: App): LibraryEntry[] =>
  settings.values.unseen
    .flatMap((id) => library.find(id) ?? [])
    .filter(({ state }) => state !== 'working')
    .reverse();
