import type { Hit } from '$lib/core/search/hit';
import type { App } from '$lib/state/app.svelte';
import { found } from '$lib/state/found.svelte';
import type { SessionRoute } from '$lib/state/url';

/** The worker is inlined in this module, which is too heavy for the first load. */
export const searchClient = (): Promise<typeof import('$lib/platform/search-client')> =>
  import('$lib/platform/search-client');

export const routeTo = (session: string, { event, node, label }: Hit): SessionRoute => ({
  session,
  node: node ?? event,
  tab: event || label === 'Title' ? 'transcript' : 'notes',
});

export async function openHit(
  { workspace }: App,
  session: string,
  hit: Hit,
  { terms, replace = false }: { terms: string[]; replace?: boolean },
): Promise<void> {
  await workspace.open(
    session,
    { ...routeTo(session, hit), view: workspace.current?.view },
    { replace },
  );
  if (workspace.current) workspace.current.paneOpen = true;
  found.hit = hit.event ? { session, event: hit.event, terms } : undefined;
}
