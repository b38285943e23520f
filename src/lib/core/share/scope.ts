import { childrenByParent, type MarkedNode } from '../annotations/apply';
import type { Session } from '../model/session';
import { ROOT_ID } from '../model/tree';
import { nextPrompt } from '../tree/decision-nodes';
import { nodeAbove } from '../tree/totals';
import type { Scope } from './request';

function chosenIds(nodes: MarkedNode[], scope: Scope & { nodes: string[] }): Set<string | null> {
  const asked = new Set(scope.nodes);
  const chosen = new Set<string | null>();
  const chapters = new Set<string | null>();
  for (const { id, parent, kind } of nodes.slice(1)) {
    if (kind === 'chapter') chapters.add(id);
    const isSideBranch = kind === 'turn' && !chapters.has(parent);
    const follows = chosen.has(parent) && (scope.kind === 'branch' || !isSideBranch);
    if (asked.has(id) || follows) chosen.add(id);
  }
  // A chapter's label and counts tell of all its turns, so it goes along only with all of them.
  const children = childrenByParent(nodes);
  for (const id of chapters) {
    const turns = children.get(id ?? '')?.filter(({ kind }) => kind === 'turn') ?? [];
    if (turns.every((turn) => chosen.has(turn.id))) chosen.add(id);
  }
  return chosen;
}

/** A decision may be answered by the next prompt, which can lie outside the share. */
function isAnsweredOutside(id: string, session: Session, chosen: Set<string | null>): boolean {
  const { events = [] } = session.spans.get(id) ?? {};
  if (events.some(({ entry, result }) => entry.meaning === 'ask' && result)) return false;
  if (events.some(({ entry, result }) => entry.meaning === 'plan' && result)) return false;
  const asking = events.findLast(({ entry }) => entry.questions || entry.meaning === 'plan');
  return !!asking?.after.some((next) => {
    const answer = nextPrompt({ ...asking, after: [next] }, () => false);
    return answer && !chosen.has(answer.node ?? '');
  });
}

/**
 * The nodes of a scope under a root of their own, parents first. Whatever a node says about the
 * rest of the session is taken off it.
 */
export function nodesInScope(nodes: MarkedNode[], session: Session, scope: Scope): MarkedNode[] {
  if (scope.kind === 'whole' || scope.nodes.includes(ROOT_ID)) return nodes;
  const chosen = chosenIds(nodes, scope);
  const nearest = new Map<string | null, string>();
  const unanswered = new Set<string | null>();
  const kept: MarkedNode[] = [];
  for (const whole of nodes) {
    const parent = nearest.get(whole.parent) ?? ROOT_ID;
    nearest.set(whole.id, chosen.has(whole.id) ? whole.id : parent);
    if (!chosen.has(whole.id)) continue;
    const node = { ...whole, parent };
    if (node.kind === 'decision' && isAnsweredOutside(node.id, session, chosen))
      unanswered.add(node.id);
    // These hints name the commit before a chapter, and a fork's title.
    if (node.kind === 'chapter' || node.kind === 'turn' || unanswered.has(node.id))
      node.hint = undefined;
    if (node.kind === 'option' && unanswered.has(parent)) node.taken = node.aside = undefined;
    kept.push(node);
  }
  const [first] = kept;
  if (!first) throw new Error('Nothing is chosen to share.');
  const counted = kept.filter(
    ({ kind, parent }) => kind === 'turn' || (parent === ROOT_ID && kind !== 'chapter'),
  );
  return [{ ...nodeAbove(ROOT_ID, null, 'session', counted), label: first.label }, ...kept];
}
