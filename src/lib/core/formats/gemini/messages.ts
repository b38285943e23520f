import type { Context, Image, Usage } from '../../model/events';
import { note, type Chain, type NewEvent } from '../chain';
import { toImage } from '../content';
import { asNumber, asObject, asObjects, asString, asText, asTime, isObject } from '../json';
import type { JsonObject } from '../json';
import type { KnownFiles } from '../known-files';
import { asPrompt, isClientOnly, splitMessage, wrappers } from '../message-parts';
import { between, toCall } from '../tools';
import { resultOf, TOOLS } from './tools';

/** A message's events, each with the name that it keeps when the message is written again. */
export type Parts = [name: string, event: NewEvent][];

const INJECTED =
  /^(?:<session_context>|\[Continuing from previous AI thoughts|\[?System: |- \*\*Workspace Directories:|Here is (?:the|a summary of changes in the) user's editor context)/;
const SHELL_ESCAPE = 'I ran the following shell command:';
const REFERENCED_FILES = '\n--- Content from referenced files ---';
const WRAPPERS = wrappers({ hook_context: 'injected' });
const NOTICE = /^(?:User has manually exited Plan Mode|Plan approved)\. Switching to /;
const STEERING = /^User (?:steering update|hints):\n<user_input>/;
/** A command's name has no second slash, which tells it from a path. */
const COMMAND = /^\s*(?:\/[\w:-]+(?:\s|$)|\?\s*$)/;
/** The client writes these in the model's place, so that turns still alternate. */
const PLACEHOLDERS = [
  '[The previous response was interrupted before it completed.]',
  'Binary content received. Proceeding with analysis.',
];
/** When the client sends this by itself, it records the person's last prompt as what was displayed. */
const GO_ON = 'Please continue.';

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

/** What the person typed, and what the client reported, while the agent worked. */
function midTurnParts({ content }: JsonObject): Parts {
  return partsOf(content).flatMap(({ text: given }, index): Parts => {
    const text = asText(given);
    const words = STEERING.test(text) && between(text, '<user_input>', '</user_input>')?.trim();
    if (words) return [[`/${index}`, { kind: 'prompt', input: 'queued', text: words }]];
    const output =
      text.startsWith('Background execution update:') &&
      between(text, '<background_output>', '</background_output>')?.trim();
    return output ? [[`/${index}`, note('report', output)]] : [];
  });
}

export function userParts(message: JsonObject, sent: string): Parts {
  const midTurn = midTurnParts(message);
  if (midTurn.length || isToolOutput(message) || INJECTED.test(sent)) return midTurn;
  if (NOTICE.test(sent) || (sent === GO_ON && message.displayContent))
    return [['', note('info', sent)]];
  if (sent.startsWith(SHELL_ESCAPE)) {
    const command = between(sent, '```sh\n', '\n```\n\nThis produced') ?? sent;
    const output = between(sent, 'following result:\n```\n', '\n```') ?? '';
    return [
      ['', { kind: 'prompt', input: 'shell', text: command }],
      ['/output', { ...note('command-output', output), endsTurn: true }],
    ];
  }
  const [body = '', files] = sent.split(REFERENCED_FILES, 2);
  // A hook's context is a part of its own, so each part gets its own line.
  const said = splitMessage(body.replace(/(?<=[^\n])(?=<hook_context>)/, '\n'), WRAPPERS);
  const text = wordsOf(message.displayContent) || said.text;
  const images = imagesOf(message.content);
  if (!images && isClientOnly({ ...said, text })) {
    const notice = said.material?.map((each) => each.text).join('\n');
    return notice ? [['', note('info', notice)]] : [];
  }
  const input = COMMAND.test(text) ? 'command' : 'typed';
  const expanded = [input === 'command' && said.text !== text && said.text, files?.trim()];
  const context = expanded
    .flatMap((each): Context[] => (each ? [{ source: 'expansion', text: each }] : []))
    .concat(said.context ?? []);
  const parts = asPrompt({ ...said, text, context: context.length ? context : undefined });
  return [['', { kind: 'prompt', input, ...parts, images }]];
}

function thoughtText({ subject, description }: JsonObject): string {
  // Some versions open the description with escaped line breaks.
  const body = asText(description).replace(/^(?:\\n|\s){1,20}/, '');
  return asString(subject) ? `**${asText(subject)}**\n\n${body}` : body;
}

function usageOf({ tokens, model }: JsonObject, key: string): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  const count = (name: string): number => asNumber(tokens[name]) ?? 0;
  // The input includes the cached tokens, unless the total shows them counted apart.
  const apart =
    count('input') + count('cached') + count('output') + count('thoughts') + count('tool');
  const cached = count('total') === apart ? 0 : count('cached');
  return {
    key,
    input: count('input'),
    output: count('output'),
    freshInput: Math.max(count('input') - cached, 0) + count('tool'),
    cacheRead: count('cached') || undefined,
    ...(count('thoughts') && { reasoning: count('thoughts'), reasoningApart: true }),
    model: asString(model),
  };
}

export const isPlaceholder = (text: string): boolean => PLACEHOLDERS.includes(text);

/** The message is written again as its calls go on. `written` tells what need not be read again. */
export function modelParts(
  message: JsonObject,
  text: string,
  id: string,
  files: KnownFiles,
  written: Pick<Chain, 'has'> | undefined,
): Parts {
  const parts: Parts = [];
  const usage = usageOf(message, id);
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
    if (!written?.has(id + name)) {
      const event = toCall(TOOLS, id + name, asText(call.name), asObject(call.args));
      parts.push([name, call.agentId ? { ...event, meaning: 'delegate' } : event]);
    }
    const isWritten = (revision: number): boolean =>
      !!written?.has(`${id}${name}/result`, revision);
    const result = resultOf(call, id + name, files, isWritten);
    const time = asTime(call.timestamp ?? message.timestamp);
    if (result) results.push([`${name}/result`, { ...result, time }]);
  });
  return parts.concat(results);
}

export function noticeParts(type: unknown, text: string): Parts {
  if (!text.trim()) return [];
  if (type === 'error') return [['', { ...note('error', text), endsTurn: true }]];
  if (text === 'Request cancelled.') return [['', { ...note('interrupt', text), endsTurn: true }]];
  return [['', note('info', text)]];
}
