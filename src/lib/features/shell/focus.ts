import { drawn } from '$lib/ui/Lazy.svelte';

async function focus(...selectors: string[]): Promise<void> {
  const before = document.activeElement;
  await drawn();
  // While a part was loading, the user may have opened a dialog or clicked into a field.
  if (document.activeElement !== before && document.activeElement !== document.body) return;
  const [element] = selectors.flatMap((name) => document.querySelector<HTMLElement>(name) ?? []);
  element?.focus({ preventScroll: true });
}

/** Gives the arrow keys to the view, once it has been drawn. */
export const focusTree = (): Promise<void> => focus('#view [role=tree]');

/** Gives the keys to the part of the pane that scrolls. */
export const focusPane = (): Promise<void> => focus('#detail [data-scrolls]', '#detail-panel');
