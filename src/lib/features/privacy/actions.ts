import type { Sweep } from '$lib/core/privacy/sweeper';
import type { App } from '$lib/state/app.svelte';

/** The id in the `settings` change that tells tabs that stored text was redacted. */
export const SWEPT = 'swept';

export function selectedText(): string {
  const field = document.activeElement;
  if (field instanceof HTMLTextAreaElement)
    return field.value.slice(field.selectionStart, field.selectionEnd);
  return String(getSelection() ?? '');
}

/** Shows what would change in the library, if there is one, and does it if the user agrees. */
export async function offerSweep(app: App, title: string, sweep: Sweep): Promise<void> {
  if (app.library.sessions.length) await app.dialogs.open('sweep', { title, sweep });
}

export function applyRules(app: App, title = 'Redact the library again'): Promise<void> {
  const { words, maskPersonal } = app.settings.values;
  return offerSweep(app, title, { words: [...words], rules: { maskPersonal } });
}
