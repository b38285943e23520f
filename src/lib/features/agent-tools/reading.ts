import { dateOf } from '$lib/core/agent-tools/answers';
import { pageOf } from '$lib/core/agent-tools/page';
import type { Input } from '$lib/core/agent-tools/schemas';
import { marksByNode } from '$lib/core/annotations/apply';
import { groupBy } from '$lib/core/model/groups';
import { sessionWorker } from '$lib/platform/session-client';
import type { ToolContext } from './context';

const MOST_HITS = 2000;

export const listSessions = (
  input: Input<'list_sessions'>,
  { app }: ToolContext,
): Promise<object> =>
  sessionWorker().libraryExits.toolSessions({ ...input, open: app.session?.id });

export async function search(input: Input<'search'>, context: ToolContext): Promise<object> {
  const { searchLibrary } = await import('$lib/platform/search-client');
  const limit = input.offset + input.limit + 1;
  if (limit > MOST_HITS) throw new Error(`Only ${MOST_HITS} hits can be paged. Narrow the query.`);
  const session = input.session && context.entry(input.session).id;
  const hits = await searchLibrary(input.query, { session, limit });
  const { items, next_offset } = pageOf(hits, input, (hit) => hit);
  const shown: object[] = [];
  for (const [id, own] of groupBy(items, (hit) => hit.session))
    shown.push(...(await sessionWorker().exits.toolHits(id, { hits: own })));
  return { hits: shown, next_offset };
}

export async function getTree(input: Input<'get_tree'>, context: ToolContext): Promise<string> {
  const { id } = await context.session(input.session);
  return sessionWorker().exits.toolTree(id, input);
}

export async function getTranscript(
  input: Input<'get_transcript'>,
  context: ToolContext,
): Promise<string> {
  const session = await context.session(input.session);
  const node = session.loggedNode(await context.node(session, input.node));
  return sessionWorker().exits.toolTranscript(session.id, { ...input, node: node.id });
}

export async function listPicks(input: Input<'list_picks'>, context: ToolContext): Promise<object> {
  const { library } = context.app;
  const picked = (input.session ? [context.entry(input.session)] : library.sessions).flatMap(
    (entry) =>
      [...marksByNode(library.marksOf(entry)).values()]
        .filter((mark) => !mark.removed && (mark.star || mark.picks))
        .map(({ node, star, picks = [] }) => ({
          session: entry.id,
          node,
          starred: !!star,
          picks: picks.slice(-5).map(({ mode, time }) => ({ mode, time: dateOf(time) })),
        })),
  );
  const { items, ...rest } = pageOf(picked, input, (pick) => pick);
  const picks: object[] = [];
  for (const [id, own] of groupBy(items, ({ session }) => session)) {
    const { title, nodes } = await context.names(
      id,
      own.map(({ node }) => node),
    );
    for (const pick of own) picks.push({ ...pick, title, ...nodes[pick.node] });
  }
  return { picks, ...rest };
}

export async function compare(input: Input<'compare'>, context: ToolContext): Promise<string> {
  const session = await context.session(input.session);
  const a = session.loggedNode(await context.node(session, input.a));
  const b = session.loggedNode(await context.node(session, input.b));
  return sessionWorker().exits.toolComparison(session.id, { ...input, a: a.id, b: b.id });
}
