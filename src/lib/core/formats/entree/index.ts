import type { Format, Sink } from '../format';
import {
  asArray,
  asObject,
  asString,
  asText,
  asTime,
  isObject,
  toText,
  type JsonObject,
} from '../json';

const isTree = ({ rootId, nodes }: JsonObject): boolean =>
  typeof rootId === 'string' && isObject(nodes) && Object.hasOwn(nodes, rootId);

function readTree(tree: JsonObject, sink: Sink, line: number): void {
  const rootId = asText(tree.rootId);
  const threadId = `entree:${asString(tree.id) ?? rootId}`;
  const thread = sink.thread({ id: threadId });
  thread.describe({
    nativeId: asString(tree.id),
    title: asString(tree.title),
    started: asTime(tree.createdAt),
  });
  const waiting = new Map(Object.entries(asObject(tree.nodes)));
  const eventId = (key: string): string => `${threadId}/${key}`;

  function walk(start: string, startParent: string | null): void {
    const stack: [key: string, parent: string | null][] = [[start, startParent]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [key, parent] = next;
      const node = waiting.get(key);
      waiting.delete(key);
      if (!isObject(node)) {
        sink.problem({ line, kind: 'broken', detail: 'A child is missing or listed twice' });
        continue;
      }
      const text = asText(node.content);
      // The session stands for the root, which is a topic too only if it says something.
      if (key !== rootId || text) {
        thread.emit({
          kind: 'topic',
          id: eventId(key),
          parent,
          sourceId: key,
          metadata: isObject(node.metadata) ? toText(node.metadata) : undefined,
          label: asText(node.label),
          text,
          time: asTime(node.createdAt),
          revision: asTime(tree.updatedAt),
        });
      }
      for (const child of asArray(node.children).toReversed()) {
        stack.push([asText(child), key === rootId ? null : eventId(key)]);
      }
    }
  }

  walk(rootId, null);
  for (const [key, node] of waiting) {
    sink.problem({ line, kind: 'missing-parent', detail: 'No node lists this one as a child' });
    const above = asText(asObject(node).parentId);
    const placed =
      above !== rootId && Object.hasOwn(asObject(tree.nodes), above) && !waiting.has(above);
    walk(key, placed ? eventId(above) : null);
  }
}

export const entree: Format = {
  id: 'entree',
  agent: 'Entree',
  version: 1,
  recognises: isTree,
  open: (sink) => ({
    read(record, line) {
      if (isTree(record)) readTree(record, sink, line);
    },
  }),
};
