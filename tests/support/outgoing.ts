import { loadThreads } from '$lib/core/chunks/load-threads';
import type { Mark } from '$lib/core/model/mark';
import type { LoadEvents, Session } from '$lib/core/model/session';
import { Masker } from '$lib/core/outgoing/masker';
import { outgoing } from '$lib/core/outgoing/outgoing';
import type { Audience, Selection } from '$lib/core/outgoing/selection';
import { NO_FILTERS } from '$lib/core/view/filter';
import type { OnShow } from '$lib/core/view/on-show';
import type { MemoryLibrary } from './read';

export interface Read {
  session: Session;
  load: LoadEvents;
  library: MemoryLibrary;
}

export type Choices = Selection & { words?: string[]; marks?: Mark[] };

/** A session that `readSession` gave, as an audience may know it. */
export function outgoingOf<For extends Audience>(
  { session, load, library }: Read,
  audience: For,
  { words, marks = [], ...selection }: Choices = {},
) {
  const threads = () => loadThreads(session.threads, library);
  return outgoing({ session, load, marks, threads }, new Masker(audience, { words }), selection);
}

/** A view with everything unfolded. */
export const allOnShow = ({ nodes }: Session, more: Partial<OnShow> = {}): OnShow => ({
  view: 'outline',
  subagents: 'nested',
  filters: NO_FILTERS,
  open: new Set(nodes.flatMap(({ id }) => [id, `${id}.group`])),
  detail: false,
  outputLines: 0,
  ...more,
});
