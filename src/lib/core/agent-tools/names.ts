import type { SessionSummary } from '../model/summary';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { findNodes, fuzzy, type Scored } from '../view/fuzzy';

const CANDIDATES = 8;
const GOOD_SCORE = 0.5;
const CLEAR_LEAD = 0.2;

/** What an agent calls a node by. Added nodes and chapters have no number. */
export const handleOf = ({ id, number }: TreeNode): string => number ?? id;

const isHeading = ({ kind }: TreeNode): boolean => kind === 'session' || kind === 'chapter';

/** The one item that is clearly meant. A guess could rename or delete the wrong thing. */
function theOne<Item>(
  exact: Item[],
  near: () => Scored<Item>[],
  describe: (item: Item) => string,
  { asked, none }: { asked: string; none: string },
): Item {
  const found = exact.length ? exact.map((item) => ({ item, score: 1 })) : near();
  const [best, next] = found;
  if (!best) throw new Error(none);
  if (best.score >= GOOD_SCORE && best.score - (next?.score ?? 0) >= CLEAR_LEAD) return best.item;
  const lines = found.slice(0, CANDIDATES).map(({ item }) => describe(item));
  throw new Error(`"${asked}" is ambiguous. Call again with one of these:\n${lines.join('\n')}`);
}

const nodeByHandle = <Node extends TreeNode>(nodes: Node[], name: string): Node | undefined => {
  const handle = name === 'root' ? ROOT_ID : name.replace(/^#/, '');
  return nodes.find(({ id, number }) => id === handle || number === handle);
};

export function nodeNamed<Node extends TreeNode>(nodes: Node[], asked: string): Node {
  const known = nodeByHandle(nodes, asked);
  if (known) return known;
  // The root and a chapter often repeat the label of a node under them, which is the one meant.
  const own = nodes.filter((node) => !isHeading(node));
  const lower = asked.toLowerCase();
  const exact = (among: Node[]): Node[] =>
    among.filter(({ label }) => label.toLowerCase() === lower);
  const near = (): Scored<Node>[] => {
    if (/^#?[\d.]+$/.test(asked)) return [];
    const found = findNodes(own, asked, CANDIDATES);
    return found.length ? found : findNodes(nodes, asked, CANDIDATES);
  };
  const same = exact(own);
  return theOne(
    same.length ? same : exact(nodes),
    near,
    (node) => `${handleOf(node)} (${node.kind}) ${node.label}`,
    {
      asked,
      none: `No node matches "${asked}". get_tree shows the numbers and labels.`,
    },
  );
}

type Named = Pick<SessionSummary, 'id' | 'threads' | 'nativeIds' | 'title'>;

export function sessionNamed<Entry extends Named>(sessions: Entry[], asked: string): Entry {
  const lower = asked.toLowerCase();
  const exact = [
    ({ threads, nativeIds }: Named) => threads.includes(asked) || nativeIds.includes(asked),
    ({ title }: Named) => title.toLowerCase() === lower,
    ({ id, nativeIds }: Named) =>
      asked.length >= 4 && [id, ...nativeIds].some((one) => one.toLowerCase().startsWith(lower)),
  ].map((test) => sessions.filter(test));
  return theOne(
    exact.find((found) => found.length) ?? [],
    () => fuzzy(sessions, ({ title }) => title, asked, CANDIDATES),
    ({ id, title }) => `${id} ${title}`,
    { asked, none: `No session matches "${asked}". list_sessions shows them.` },
  );
}
