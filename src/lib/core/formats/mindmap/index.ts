import type { TopicEvent } from '../../model/events';
import type { Format, Sink } from '../format';
import { asArray, asObject, asObjects, asString, asText, asTime, type JsonObject } from '../json';

/** agent-tree's MCP tool wraps what its command prints. */
const unwrap = (record: JsonObject): JsonObject => asObject(record.mindmap ?? record);

const isMindmap = ({ session_id, spec_version, root }: JsonObject): boolean =>
  !!asString(session_id) && !!asString(spec_version) && Array.isArray(asObject(root).children);

function briefsOf(node: JsonObject): TopicEvent['briefs'] {
  const resume = asText(asObject(node.context_snapshot_continue).clipboard_markdown);
  const fork = asText(asObject(node.context_snapshot_fork).clipboard_markdown);
  return resume && fork ? { continue: resume, fork } : undefined;
}

/** The summary names only the first few files. */
function describe(node: JsonObject): string {
  const summary = asText(node.summary);
  const files = asArray(node.files_touched)
    .map(asText)
    .filter((path) => !summary.includes(path));
  return [summary, files.map((path) => `- ${path}`).join('\n')].filter(Boolean).join('\n\n');
}

function readMindmap(map: JsonObject, sink: Sink): void {
  // Nodes are numbered anew in every dump, so two dumps of a session are two trees.
  const threadId = `mindmap:${asText(map.session_id)}@${asText(map.generated_at)}`;
  const thread = sink.thread({ id: threadId });
  const root = asObject(map.root);
  thread.describe({
    nativeId: asString(map.session_id),
    title: asString(root.label),
    folder: asString(map.project_path),
    started: asTime(map.generated_at),
  });
  const top = asObjects(root.children);
  const stack = (top.length ? top.toReversed() : [root]).map(
    (node): [node: JsonObject, parent: string | null] => [node, null],
  );
  const ids = new Set<string>();
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, parent] = next;
    const sourceId = asString(node.id);
    const key = sourceId && !ids.has(sourceId) ? sourceId : `#${ids.size}`;
    ids.add(key);
    const id = `${threadId}/${key}`;
    const label = asText(node.label);
    thread.emit({
      kind: 'topic',
      id,
      parent,
      sourceId,
      label,
      text: describe(node),
      briefs: briefsOf(node),
    });
    for (const child of asObjects(node.children).reverse()) stack.push([child, id]);
  }
}

export const mindmap: Format = {
  id: 'mindmap',
  agent: 'agent-tree',
  version: 1,
  recognises: (record) => isMindmap(unwrap(record)),
  open: (sink) => ({
    read(record) {
      if (isMindmap(unwrap(record))) readMindmap(unwrap(record), sink);
    },
  }),
};
