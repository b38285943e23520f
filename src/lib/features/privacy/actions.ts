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

/**
 * Shows what would change in the library, and does it if the user agrees. Gives whether the library
 * is then as the sweep wants it. `onapply` runs before anything is rewritten.
 */
export async function offerSweep(
  app: App,
  title: string,
  sweep: Sweep,
  onapply?: () => Promise<void>,
): Promise<boolean> {
  if (app.library.sessions.length)
    return (await app.dialogs.open<boolean>('sweep', { title, sweep, onapply })) === true;
  await onapply?.();
  return true;
}

/** The current rules and the user's words. */
export function allRules({ settings }: App, maskPersonal = settings.values.maskPersonal): Sweep {
  // Reactive state cannot be sent to a worker.
  const words = JSON.parse(JSON.stringify(settings.values.words)) as Sweep['words'];
  return { words, rules: { maskPersonal } };
}
