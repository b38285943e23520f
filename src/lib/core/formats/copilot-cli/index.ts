import { atHeaders } from '../boundaries';
import type { Companion, Format } from '../format';
import { asObject, asString, isObject, parseJson } from '../json';
import { agent } from './agent';
import { EventReader, threadKey } from './reader';
import { TOOLS } from './tools';

const MESSAGES = new Set<unknown>(['user.message', 'assistant.message']);
const WORKSPACE =
  /(?:(?:^|\/)session-state\/([^/]+)|([0-9a-f]{8}-[0-9a-f-]{27}))\/workspace\.yaml$/;

/** A top-level YAML value. Of one that runs over several lines, the first. */
function fieldOf(yaml: string, name: string): string | undefined {
  const value = new RegExp(`^${name}: +(?:[|>][+-]?\\s+)?(.+)`, 'm').exec(yaml)?.[1]?.trim();
  if (value?.startsWith("'")) return value.replace(/^'|'$/g, '').replaceAll("''", "'");
  return value?.startsWith('"') ? asString(parseJson(value)) : value;
}

/** The log itself never holds the session's title. */
const workspace: Companion = {
  matches: (path) => WORKSPACE.test(path),
  read(text, sink, path) {
    const [, inState, byName = ''] = WORKSPACE.exec(path) ?? [];
    const thread = threadKey(fieldOf(text, 'id') ?? inState ?? byName);
    const title = fieldOf(text, 'name') ?? fieldOf(text, 'summary');
    sink
      .thread({ id: `${thread}:title`, parent: { thread, relation: 'companion' } })
      .describe(fieldOf(text, 'user_named') === 'true' ? { name: title } : { title });
  },
};

export const copilotCli: Format = {
  id: 'copilot-cli',
  agent: agent.name,
  version: 1,
  recognises: ({ type, data }) =>
    isObject(data) &&
    (type === 'session.start'
      ? 'sessionId' in data && !('vscodeVersion' in data)
      : MESSAGES.has(type) && 'content' in data),
  open: (sink) => new EventReader(sink, TOOLS),
  boundaries: atHeaders(({ type, data }) =>
    type === 'session.start' ? asObject(data).sessionId : undefined,
  ),
  companions: [workspace],
};
