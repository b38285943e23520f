import type { Image } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { toImage } from '../content';
import { asNumber, asObject, asObjects, asString, asText, asTime, isObject } from '../json';
import type { JsonObject } from '../json';
import { between, toCall } from '../tools';
import { resultOf, TOOLS } from './tools';

/** A message's events, each with the name that it keeps when the message is written again. */
export type Parts = [name: string, event: NewEvent][];

const INJECTED =
  /^(?:<session_context>|<hook_context>|System: |- \*\*Workspace Directories:|Here is (?:the|a summary of changes in the) user's editor context)/;
const SHELL_ESCAPE = 'I ran the following shell command:';
const REFERENCED_FILES = '\n--- Content from referenced files ---';
const FOLDER = /(?:Workspace Directories:\*\*\n {1,9}- |currently working in the directory: )(.+)/;

const partsOf = (content: unknown): JsonObject[] =>
  (Array.isArray(content) ? content : [content]).map((part) =>
    typeof part === 'string' ? { text: part } : asObject(part),
  );

export const wordsOf = (content: unknown): string =>
  partsOf(content)
    .map((part) => (part.thought ? '' : asText(part.text)))
    .join('');

export const isToolOutput = ({ content }: JsonObject): boolean =>
  partsOf(content).some((part) => part.functionResponse !== undefined);

export const folderIn = (text: string): string | undefined =>
  text.startsWith('<session_context>') ? FOLDER.exec(text)?.[1] : undefined;

/** The summary, if this is the message that compression writes. */
export function snapshotIn(message: JsonObject, text: string): string | undefined {
  if (message.displayContent || !text.includes('<state_snapshot>')) return undefined;
  return (between(text, '<state_snapshot>', '</state_snapshot>') ?? text).trim();
}

function imagesOf(content: unknown): Image[] | undefined {
  const images = partsOf(content)
    .map((part) => asObject(part.inlineData))
    .filter(({ data }) => data !== undefined);
  return images.length ? images.map(({ mimeType, data }) => toImage(mimeType, data)) : undefined;
}

export function userParts(message: JsonObject, sent: string): Parts {
  if (INJECTED.test(sent)) return [];
  if (sent.startsWith(SHELL_ESCAPE)) {
    const command = between(sent, '```sh\n', '\n```\n\nThis produced') ?? sent;
    const output = between(sent, 'following result:\n```\n', '\n```') ?? '';
    return [
      ['', { kind: 'prompt', input: 'shell', text: command }],
      ['/output', { ...note('command-output', output), endsTurn: true }],
    ];
  }
  const text = wordsOf(message.displayContent) || (sent.split(REFERENCED_FILES)[0] ?? '');
  const images = imagesOf(message.content);
  if (!text.trim() && !images) return [];
  const input = /^\s*[/?]/.test(text) ? 'command' : 'typed';
  return [['', { kind: 'prompt', input, text, images }]];
}

function thoughtText({ subject, description }: JsonObject): string {
  // Some versions open the description with escaped line breaks.
  const body = asText(description).replace(/^(?:\\n|\s){1,20}/, '');
  return asString(subject) ? `**${asText(subject)}**\n\n${body}` : body;
}

export function modelParts(message: JsonObject, text: string, id: string): Parts {
  const parts: Parts = [];
  const { tokens } = message;
  const count = (name: string): number => asNumber(asObject(tokens)[name]) ?? 0;
  const usage = isObject(tokens)
    ? { key: id, input: count('input'), output: count('output'), model: asString(message.model) }
    : undefined;
  if (usage) parts.push(['/usage', { kind: 'link', usage, revision: usage.output }]);
  const thinking = asObjects(message.thoughts).map(thoughtText).join('\n\n');
  if (thinking.trim()) {
    parts.push(['/thinking', { kind: 'thinking', text: thinking, revision: thinking.length }]);
  }
  const calls = asObjects(message.toolCalls);
  if (text.trim()) {
    // The calls are added to the message later, and only then is it clear that the turn goes on.
    const revision = text.length * 2 + Math.sign(calls.length);
    parts.push([
      '',
      { kind: 'reply', text, usage, endsTurn: !calls.length || undefined, revision },
    ]);
  }
  const results: Parts = [];
  calls.forEach((call, index) => {
    const name = `/call/${asString(call.id) ?? index}`;
    const event = toCall(TOOLS, id + name, asText(call.name), asObject(call.args));
    parts.push([name, call.agentId ? { ...event, meaning: 'delegate' } : event]);
    const result = resultOf(call, id + name);
    const time = asTime(call.timestamp ?? message.timestamp);
    if (result) results.push([`${name}/result`, { ...result, time }]);
  });
  return parts.concat(results);
}

export function noticeParts(type: unknown, text: string): Parts {
  if (!text.trim()) return [];
  if (type === 'error') return [['', { ...note('error', text), endsTurn: true }]];
  if (text === 'Request cancelled.') return [['', { ...note('interrupt', text), endsTurn: true }]];
  return [['', note(type === 'info' || type === 'warning' ? 'info' : 'unknown', text)]];
}
