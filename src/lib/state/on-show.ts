import type { OnShow } from '$lib/core/view/on-show';
import type { App } from './app.svelte';
import type { OpenSession } from './session.svelte';

/** What an exit needs to draw the rows that are on screen. */
export function onShow(session: OpenSession, { settings, view }: App, unfolded = false): OnShow {
  const { shape, folding, filters, matches } = session;
  const { subagents, runDetail, runOutputLines } = settings.values;
  const open = new Set<string>();
  for (const id of shape.children.keys()) {
    const node = shape.byId.get(id);
    if (node && (unfolded || folding.isOpen(node))) open.add(id);
  }
  return {
    view: view ?? '',
    subagents,
    filters,
    open,
    matches,
    detail: runDetail,
    outputLines: runOutputLines,
  };
}
