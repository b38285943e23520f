import { childrenByParent } from '../annotations/apply';
import { nodeShowing, type LinkedEvent, type Session } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { nextPrompt } from '../tree/decision-nodes';
import type { Part } from './selection';

/** What a part holds. */
export interface Chosen {
  isWhole: boolean;
  /** For each node of the part but the root: the nearest node above it that is in the part too. */
  parents: Map<string, string>;
  events: Set<LinkedEvent>;
}

function chosenIds(nodes: TreeNode[], part: Part & { nodes: string[] }): Set<string | null> {
  const asked = new Set<string | null>(part.nodes);
  // An option is read from its decision's question, so the decision goes along.
  for (const { id, kind, parent } of nodes)
    if (kind === 'option' && asked.has(id)) asked.add(parent);
  const chosen = new Set<string | null>();
  const chapters = new Set<string | null>();
  for (const { id, parent, kind } of nodes.slice(1)) {
    if (kind === 'chapter') chapters.add(id);
    // Where many side branches leave one turn, a chapter holds them.
    const isSideBranch = (kind === 'turn' || kind === 'chapter') && !chapters.has(parent);
    const follows = chosen.has(parent) && (part.kind === 'branch' || !isSideBranch);
    if (asked.has(id) || follows) chosen.add(id);
  }
  // A chapter's label and counts tell of all its turns, so it goes along only with all of them.
  const children = childrenByParent(nodes);
  for (const id of [...chapters].reverse()) {
    const members = children.get(id ?? '') ?? [];
    const logged = members.filter(({ kind }) => kind === 'turn' || kind === 'chapter');
    if (logged.every((member) => chosen.has(member.id))) chosen.add(id);
  }
  return chosen;
}

/** In a selection the root stands for no turns: a starred session does not choose all of them. */
const isWhole = (part: Part): boolean =>
  part.kind === 'whole' || (part.kind === 'branch' && part.nodes.includes(ROOT_ID));

/** `nodes` is the session's tree with the user's marks on it. */
export function choose(session: Session, nodes: TreeNode[], part: Part): Chosen {
  const ids = part.kind === 'whole' || isWhole(part) ? undefined : chosenIds(nodes, part);
  const parents = new Map<string, string>();
  const nearest = new Map<string | null, string>();
  for (const { id, parent } of nodes.slice(1)) {
    const above = nearest.get(parent) ?? ROOT_ID;
    if (!ids || ids.has(id)) parents.set(id, above);
    nearest.set(id, parents.has(id) ? id : above);
  }
  if (ids && !parents.size) throw new Error('Nothing is chosen to share.');

  const events = new Set<LinkedEvent>();
  for (const event of session.events.values()) {
    const node = nodeShowing(event) ?? ROOT_ID;
    if (node === ROOT_ID ? ids : !parents.has(node)) continue;
    events.add(event);
    const output = session.events.get(event.entry.fullOutput ?? '');
    if (output?.entry.kind === 'output') events.add(output);
  }
  return { isWhole: !ids, parents, events };
}

/** The summaries in a part that may repeat something outside it. */
export function retelling({ isWhole, events }: Chosen): LinkedEvent[] {
  if (isWhole) return [];
  const complete = new Map<LinkedEvent | undefined, boolean>([[undefined, true]]);
  const holdsAllBefore = (summary: LinkedEvent): boolean => {
    const walked: LinkedEvent[] = [];
    let event = summary.before;
    for (; event && !complete.has(event); event = event.before) {
      if (!events.has(event) && event.entry.kind !== 'link') complete.set(event, false);
      if (complete.has(event)) break;
      walked.push(event);
    }
    const answer = complete.get(event) === true;
    for (const passed of walked) complete.set(passed, answer);
    return answer;
  };
  return [...events].filter((event) => {
    const { kind, note } = event.entry;
    // It tells of a branch that was left, which is not among the events before it.
    if (note === 'branch-summary') return true;
    return (kind === 'compaction' || note === 'summary') && !holdsAllBefore(event);
  });
}

/** A decision may be answered by the next prompt, which can lie outside the part. */
export function isAnsweredOutside(events: LinkedEvent[], chosen: Chosen): boolean {
  const asks = ({ entry }: LinkedEvent): boolean =>
    entry.meaning === 'ask' || entry.meaning === 'plan';
  if (events.some((event) => asks(event) && event.result)) return false;
  const asking = events.findLast(({ entry }) => entry.questions || entry.meaning === 'plan');
  return !!asking?.after.some((next) => {
    const answer = nextPrompt({ ...asking, after: [next] }, () => false);
    return answer && !chosen.events.has(answer);
  });
}
