import { pageOf } from '$lib/core/agent-tools/page';
import type { Input } from '$lib/core/agent-tools/schemas';
import { withoutCutWord } from '$lib/core/text/shorten';
import { marksByNode } from '$lib/core/annotations/apply';
import { groupBy } from '$lib/core/model/groups';
import { sessionWorker } from '$lib/platform/session-client';
import { redacted, type Desk } from './desk';

const MOST_HITS = 2000;

const dateOf = (time: number | undefined): string | null => (time ? new Date(time).toJSON() : null);

export async function listSessions(input: Input<'list_sessions'>, { app }: Desk): Promise<object> {
  const all = await redacted(
    app.library.sessions.map(
      ({ id, nativeIds, title, agent, folder, branch, state, end, stats }) => ({
        id,
        native_id: nativeIds[0],
        title: withoutCutWord(title),
        agent,
        folder,
        branch,
        state,
        last_active: dateOf(end),
        turns: stats.turns,
        open: id === app.session?.id || undefined,
      }),
    ),
  );
  const words = input.query?.toLowerCase().split(/\s+/) ?? [];
  const found = all.filter(({ title, agent, folder, branch }) => {
    const text = [title, agent, folder, branch].join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const { items, ...rest } = pageOf(found, input, (entry) => entry);
  return { sessions: items, ...rest };
}

export async function search(input: Input<'search'>, desk: Desk): Promise<object> {
  const { searchLibrary } = await import('$lib/platform/search-client');
  const limit = input.offset + input.limit + 1;
  if (limit > MOST_HITS) throw new Error(`Only ${MOST_HITS} hits can be paged. Narrow the query.`);
  const session = input.session && desk.entry(input.session).id;
  const hits = await searchLibrary(input.query, { session, limit });
  const { items, next_offset } = pageOf(hits, input, (hit) => hit);
  const masked = await redacted(
    items.map(({ session, number, node, label, text }) => ({
      session,
      title: withoutCutWord(desk.app.library.find(session)?.title ?? ''),
      node: number ?? node,
      from: label,
      text: withoutCutWord(text.replace(/^…[!-~]+/, '…')),
    })),
  );
  // A hit on a masked word would tell the agent what the word is.
  const shown = masked.filter(({ text }, at) => {
    const { ranges = [], text: plain = '' } = items[at] ?? {};
    return ranges.every((range) => text.includes(plain.slice(...range)));
  });
  return { hits: shown, next_offset };
}

export async function getTree(input: Input<'get_tree'>, desk: Desk): Promise<string> {
  const { id, marks } = await desk.session(input.session);
  return sessionWorker().tools.tree(id, marks, input);
}

export async function listPicks(input: Input<'list_picks'>, desk: Desk): Promise<object> {
  const { library } = desk.app;
  const picked = (input.session ? [desk.entry(input.session)] : library.sessions).flatMap((entry) =>
    [...marksByNode(library.marksOf(entry)).values()]
      .filter((mark) => !mark.removed && (mark.star || mark.picks))
      .map(({ node, star, picks = [] }) => ({
        session: entry.id,
        title: withoutCutWord(entry.title),
        node,
        starred: !!star,
        picks: picks.slice(-5).map(({ mode, time }) => ({ mode, time: dateOf(time) })),
      })),
  );
  const { items, ...rest } = pageOf(picked, input, (pick) => pick);
  const picks: object[] = [];
  for (const [id, own] of groupBy(items, ({ session }) => session)) {
    const marks = library.marksOf(desk.entry(id));
    const names = await sessionWorker().tools.names(
      id,
      marks,
      own.map(({ node }) => node),
    );
    for (const pick of own) picks.push({ ...pick, ...names.get(pick.node) });
  }
  return { picks, ...rest };
}

export async function compare(input: Input<'compare'>, desk: Desk): Promise<string> {
  const session = await desk.session(input.session);
  const a = session.loggedNode(await desk.node(session, input.a));
  const b = session.loggedNode(await desk.node(session, input.b));
  return sessionWorker().tools.compare(session.id, a.id, b.id, input);
}
