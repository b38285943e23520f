import { expect } from 'vitest';
import type { LinkedEvent, LoadEvents, Session } from '../../src/lib/core/model/session';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- three agents' JSON
type Json = any;

/** The body of a call to the Messages API or to the Responses API. */
export interface ModelRequest {
  model?: string;
  messages?: Json[];
  input?: Json[];
}

interface Part {
  kind: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
}

const textOf = (content: Json): string =>
  typeof content === 'string' ? content : content.map((block: Json) => block.text).join('');

function messageParts({ role, content, toolCallId }: Json): Part[] {
  if (role === 'toolResult') return [{ kind: 'result', id: toolCallId, text: textOf(content) }];
  if (typeof content === 'string') return [{ kind: role, text: content }];
  if (role !== 'system') expect(content, role).not.toEqual([]);
  return content.map(({ type, id, name, ...block }: Json): Part => {
    if (type === 'tool_use' || type === 'toolCall')
      return { kind: 'call', id, name, input: block.input ?? block.arguments };
    if (type === 'tool_result')
      return { kind: 'result', id: block.tool_use_id, text: textOf(block.content) };
    return { kind: type.endsWith('text') ? role : type, text: block.text };
  });
}

function itemParts({ type = 'message', call_id: id, name, ...item }: Json): Part[] {
  if (type === 'function_call')
    return [{ kind: 'call', id, name, input: JSON.parse(item.arguments) }];
  if (type === 'function_call_output') return [{ kind: 'result', id, text: textOf(item.output) }];
  return type === 'message' ? messageParts(item) : [{ kind: type }];
}

/** What the model reads, without the agent's own instructions. */
export const partsOf = ({ messages = [], input = [] }: ModelRequest) =>
  [...messages.flatMap(messageParts), ...input.flatMap(itemParts)].filter(
    ({ kind }) => kind !== 'system' && kind !== 'developer',
  );

/** OpenCode keeps a call and its result in one part. */
function openCodeMessages({ info, parts }: Json): Json[] {
  const content = parts.map(({ callID, tool, state, ...part }: Json) =>
    tool ? { type: 'tool_use', id: callID, name: tool, input: state.input } : part,
  );
  const results = parts.flatMap(({ callID, state }: Json) =>
    state ? { role: 'toolResult', toolCallId: callID, content: state.output ?? state.error } : [],
  );
  return [{ role: info.role, content }, ...results];
}

/** A session file as a request: what an agent would send if it changed nothing. */
export function requestIn(file: string): ModelRequest {
  const records = file
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return {
    messages: records.flatMap(
      (record) => record.messages?.flatMap(openCodeMessages) ?? record.message ?? [],
    ),
    input: records.flatMap((record) => (record.type === 'response_item' ? record.payload : [])),
  };
}

/** What the real APIs refuse, and a mock would not. */
export function expectValid(parts: Part[]) {
  expect(parts[0]?.kind).toBe('user');
  const ids = new Set();
  parts.forEach(({ kind, text, id, name, input }, index) => {
    expect(['user', 'assistant', 'call', 'result']).toContain(kind);
    if (kind === 'call') {
      expect(id).toMatch(/^[\w-]{1,40}$/);
      expect(ids.has(id)).toBe(false);
      ids.add(id);
      expect(name).toMatch(/^[\w-]{1,64}$/);
      expect(Object.prototype.toString.call(input)).toBe('[object Object]');
      expect(parts[index + 1]).toMatchObject({ kind: 'result', id });
      return;
    }
    expect(text?.trim()).toBeTruthy();
    expect(text?.isWellFormed()).toBe(true);
    if (kind === 'result') expect(parts[index - 1]).toMatchObject({ kind: 'call', id });
  });
}

/**
 * The parts hold the words of a line of events, in order and from its last
 * summary, and no words that only other events of the session have.
 */
export async function expectHistory(
  parts: Part[],
  { session, load }: { session: Session; load: LoadEvents },
  line: LinkedEvent[],
) {
  const all = [...session.events.values()];
  const events = new Map((await load(all)).map((event, index) => [all[index]!, event]));
  const wordsOf = (linked: LinkedEvent) => {
    const event = events.get(linked)!;
    if (event.kind === 'call') return event.args.map((arg) => (arg.json ? '' : arg.value));
    return [event.kind === 'topic' ? event.label : '', 'text' in event ? event.text : ''];
  };
  const seen = line.filter(
    ({ entry, call }) =>
      !entry.private && entry.kind !== 'thinking' && !(call ?? { entry }).entry.within,
  );
  const summary = seen.findLastIndex(
    (one) => (one.entry.kind === 'compaction' || one.entry.note === 'summary') && wordsOf(one)[1],
  );
  const strings = ({ text, input }: Part) => [text ?? '', ...Object.values(input ?? {})].join('\n');
  const sent = parts.map(strings).join('\n');

  let position = 0;
  for (const [index, event] of seen.slice(Math.max(summary, 0)).entries()) {
    const { kind } = event.entry;
    if (kind === 'note' && (summary < 0 || index > 0)) continue;
    for (const words of wordsOf(event).map((text) => text.trim())) {
      // The results of calls made together move up, each to its own call.
      const found = sent.indexOf(words, kind === 'result' ? 0 : position);
      expect(found, `${kind} “${words}” is missing or out of order`).not.toBe(-1);
      if (kind !== 'result') position = found;
    }
  }
  const allowed = seen
    .flatMap((event) => JSON.stringify(events.get(event)) + wordsOf(event))
    .join();
  // The closing note names the folder and the paths changed later, on purpose.
  const history = sent.replace(/^- (?:.*may still be on disk:|The work was in ).*$/gm, '');
  for (const words of all.filter((event) => !seen.includes(event)).flatMap(wordsOf))
    if (words.trim().length > 8 && !allowed.includes(words.trim()))
      expect(history).not.toContain(words.trim());
}
