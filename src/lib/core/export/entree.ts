import { parseJson } from '../formats/json';
import { digest } from '../model/digest';
import type { TopicEvent } from '../model/events';
import { groupBy } from '../model/groups';
import type { Outgoing } from '../outgoing/outgoing';

/** A node with the user's edits applied. The first is the root. */
export interface Topic {
  id: string;
  parent: string | null;
  label: string;
  text: string;
  time?: number;
  sourceId?: string;
  metadata?: string;
}

const MOST_NODES = 5000;
const ROOT_LABEL = 'Start';
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const uuidOf = (text: string): string =>
  (digest(text) + digest(`${text}/`)).replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');

export async function loadTopics({ session, nodes, load }: Outgoing<'others'>): Promise<Topic[]> {
  const events = await load(
    nodes.flatMap(({ id, kind }) => (kind === 'topic' && session.events.get(id)) || []),
  );
  const logged = new Map((events as TopicEvent[]).map((event) => [event.id, event]));
  return nodes.map(({ id, parent, label, loggedLabel, start, mark }) => {
    const event = logged.get(id);
    return {
      id,
      parent,
      // A node's own label is the shortened one.
      label: loggedLabel === undefined ? (event?.label ?? label) : label,
      text: mark?.text ?? event?.text ?? '',
      time: start,
      sourceId: event?.sourceId,
      metadata: event?.metadata,
    };
  });
}

/** A root with text is imported as a first topic, which becomes the root again here. */
function withRoot([top, ...rest]: Topic[]): Topic[] {
  if (!top) return [];
  const [first, ...others] = rest;
  const wasRoot =
    first?.label === ROOT_LABEL &&
    first.text &&
    !top.text &&
    others.every(({ parent }) => parent !== first.id);
  return wasRoot
    ? [{ ...first, id: top.id, parent: null }, ...others]
    : [{ ...top, label: ROOT_LABEL }, ...rest];
}

/**
 * Entree's JSON. The tree gets an id of its own, so that importing this masked copy again never
 * overwrites the tree that it was made from.
 */
export function entreeJson(topics: Topic[], now: number): string {
  if (topics.length > MOST_NODES)
    throw new Error('Entree takes at most 5,000 nodes, and this tree has more.');
  const treeId = uuidOf(JSON.stringify(topics));
  const all = withRoot(topics);
  const keys = new Map(
    all.map(({ id, sourceId = '' }) => [id, UUID.test(sourceId) ? sourceId : uuidOf(treeId + id)]),
  );
  const children = groupBy(all, ({ parent }) => parent);
  const depths = new Map<string | null, number>();
  const nodes = all.map(({ id, parent, label, text, metadata, time = now }) => {
    const depth = (depths.get(parent) ?? -1) + 1;
    depths.set(id, depth);
    return {
      id: keys.get(id),
      label,
      content: text,
      parentId: keys.get(parent ?? '') ?? null,
      children: children.get(id)?.map((child) => keys.get(child.id)) ?? [],
      depth,
      createdAt: new Date(time).toISOString(),
      // A placeholder in a number's place leaves text that is no longer JSON.
      metadata: metadata && (parseJson(metadata) ?? { text: metadata }),
    };
  });
  const tree = {
    id: treeId,
    title: topics[0]?.label,
    rootId: nodes[0]?.id,
    nodes: Object.fromEntries(nodes.map((node) => [node.id, node])),
    createdAt: nodes[0]?.createdAt,
    updatedAt: new Date(now).toISOString(),
  };
  return `${JSON.stringify(tree, null, 2)}\n`;
}
