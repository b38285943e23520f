import { keepRecent } from '$lib/core/model/recent';
import type { Session } from '$lib/core/model/session';
import type { SessionSummary } from '$lib/core/model/summary';
import { ROOT_ID } from '$lib/core/model/tree';
import { marksToLeave } from '$lib/core/outgoing/marks';
import { Masker } from '$lib/core/outgoing/masker';
import { outgoing, type Outgoing } from '$lib/core/outgoing/outgoing';
import { outgoingRows, type OutgoingRow } from '$lib/core/outgoing/rows';
import type { Audience, Selection } from '$lib/core/outgoing/selection';
import { listMarks } from '$lib/storage/marks';
import { listSessions } from '$lib/storage/sessions';
import { readRules } from './privacy-rules';
import { getSession, loadEvents, loadThreadsOf } from './sessions';

interface Cached {
  rules: string;
  masker: Masker;
  /** Each revision of a session is a new object. */
  last?: { session: Session; asked: string; out: Promise<Outgoing> };
}

const MOST_CACHED = 3;

/** By session and audience, the one used last at the end. */
const cache = new Map<string, Cached>();

/** A stored session as an audience may know it. Asking for the same again costs next to nothing. */
export async function outgoingSession<For extends Audience>(
  id: string,
  audience: For,
  selection: Selection = {},
): Promise<Outgoing<For>> {
  const [session, rules] = await Promise.all([getSession(id), readRules()]);
  const marks = await listMarks(session.summary.threads);
  const key = `${session.summary.id} ${audience}`;
  let cached = cache.get(key);
  if (cached?.rules !== JSON.stringify(rules))
    cached = { rules: JSON.stringify(rules), masker: new Masker(audience, rules) };
  keepRecent(cache, key, cached, MOST_CACHED);

  const asked = JSON.stringify([selection, marksToLeave(marks, selection)]);
  if (cached.last?.session !== session || cached.last.asked !== asked) {
    // A followed session's threads take on new chunks in place.
    const threads = session.threads.map((thread) => ({ ...thread }));
    const stored = {
      session,
      marks,
      load: loadEvents,
      threads: () => loadThreadsOf(session.summary.id, threads),
    };
    cached.last = { session, asked, out: outgoing(stored, cached.masker, selection) };
    cached.last.out.catch(() => delete cached.last);
  }
  return cached.last.out as Promise<Outgoing<For>>;
}

/** The library's rows under the user's own titles, the newest first: all, or those with `ids`. */
export async function outgoingLibrary<For extends Audience>(
  audience: For,
  ids?: string[],
): Promise<OutgoingRow<For>[]> {
  const [all, marks, rules] = await Promise.all([listSessions(), listMarks(), readRules()]);
  const wanted = ids && new Set(ids);
  const rows = all.filter(({ id }) => wanted?.has(id) ?? true);
  const names = new Map(
    marks.flatMap(({ thread, node, label }) =>
      node === ROOT_ID && label ? [[thread, label]] : [],
    ),
  );
  const current: SessionSummary[] = [];
  // A row may quote a message that was edited out of the context, which only its session can tell.
  for (const row of rows)
    current.push(row.hasEdits ? (await outgoingSession(row.id, audience)).session.summary : row);
  const titled = current.map((row) => ({
    ...row,
    title: row.threads.map((thread) => names.get(thread)).find(Boolean) ?? row.title,
  }));
  titled.sort((a, b) => (b.end ?? 0) - (a.end ?? 0));
  return outgoingRows(titled, new Masker(audience, rules));
}
