import type { Image, Material, Usage } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { toImage } from '../content';
import {
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  type JsonObject,
} from '../json';
import { asPrompt, splitMessage, wrappers } from '../message-parts';
import { toCall } from '../tools';
import { errorText, resultOf } from './results';
import { TOOLS } from './tools';

/** A message of either version. Version 1 keeps `info` and `parts` apart, and version 2 is flat. */
export interface Message {
  role: string;
  info: JsonObject;
  parts: JsonObject[];
}

/** An event under a name that it has in every copy of its message. */
export type Named = [name: string, event: NewEvent];

const WRAPPERS = wrappers({ 'system-reminder': 'injected' });

/** The upgrade to version 2 puts this into a prompt's text, in place of a file attached by its path. */
const LOST_ATTACHMENT =
  /(?:^|\n\n)\[Attachment unavailable after migration: (.*) \([^()\n]*\)\]$/gm;

export function messageOf(record: JsonObject): Message {
  if (isObject(record.info))
    return { role: asText(record.info.role), info: record.info, parts: asObjects(record.parts) };
  const files = asObjects(record.files).map((file) => ({ ...file, type: 'file' }));
  const said = asText(record.text);
  const lost = Array.from(said.matchAll(LOST_ATTACHMENT), ([, name]) => ({ type: 'file', name }));
  const own = lost.length ? said.replace(LOST_ATTACHMENT, '').replace(/^\n\n/, '') : said;
  const text = own ? [{ type: 'text', text: own }] : [];
  return {
    role: asText(record.type),
    info: record,
    parts: [...text, ...lost, ...files, ...asObjects(record.content)],
  };
}

export const modelOf = ({ modelID, model }: JsonObject): string | undefined =>
  asString(modelID ?? asObject(model).id);

export function usageOf(info: JsonObject, key: string): Usage | undefined {
  const tokens = asObject(info.tokens);
  const count = (value: unknown): number => asNumber(value) ?? 0;
  const [read, write] = [count(asObject(tokens.cache).read), count(asObject(tokens.cache).write)];
  const input = count(tokens.input) + read + write;
  if (!input && !count(tokens.output)) return undefined;
  return {
    key,
    input,
    output: count(tokens.output),
    freshInput: count(tokens.input),
    cacheRead: read || undefined,
    cacheWrite: write || undefined,
    reasoning: count(tokens.reasoning) || undefined,
    reasoningApart: true,
    model: modelOf(info),
    // A subscription's calls are logged at no cost, which is not their price.
    costUsd: count(info.cost) || undefined,
  };
}

function attachments(parts: JsonObject[]): { material: Material[]; images: Image[] } {
  const files = parts.filter(({ type }) => type === 'file');
  const isImage = ({ mime }: JsonObject): boolean => asText(mime).startsWith('image/');
  return {
    material: files
      .filter((file) => !isImage(file))
      .map(({ filename, name }) => ({
        source: 'attached',
        name: asString(filename ?? name),
        text: '',
      })),
    images: files.filter(isImage).map(({ mime, data, url }) => toImage(mime, data ?? url)),
  };
}

/** What the user typed, joined as the upgrade to version 2 joins it, so that both copies agree. */
export const typedIn = (parts: JsonObject[]): string =>
  parts
    .filter(
      ({ type, text, ignored, synthetic }) => type === 'text' && text && !ignored && !synthetic,
    )
    .map(({ text }) => asText(text))
    .join('\n\n');

/** Nothing for a message that OpenCode wrote in the user's name. */
export function promptEvents({ parts }: Message): Named[] {
  const texts = parts.filter(({ type, ignored }) => type === 'text' && !ignored);
  const own = typedIn(parts);
  const subtask = parts.find(({ type }) => type === 'subtask');
  if (subtask && !own)
    return [
      [
        'prompt',
        {
          kind: 'prompt',
          input: 'command',
          // The description is the command's own. What the user typed after it is only in its body.
          text: `/${asText(subtask.command)}`,
          headline: `/${asText(subtask.command)} ${asText(subtask.description)}`,
          context: [{ source: 'expansion', text: asText(subtask.prompt) }],
        },
      ],
    ];
  const { material, images } = attachments(parts);
  if (!own && !images.length && !material.length) return [];
  const said = asPrompt(splitMessage(own, WRAPPERS));
  const context = texts.flatMap(({ synthetic, text }) =>
    synthetic ? { source: 'expansion' as const, text: asText(text) } : [],
  );
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);
  const prompt: NewEvent = {
    kind: 'prompt',
    input: 'typed',
    text: said.text,
    material: some([...(said.material ?? []), ...material]),
    context: some([...(said.context ?? []), ...context]),
    images: some(images),
  };
  return [['prompt', prompt]];
}

export const shellEvents = (command: unknown, output: string): Named[] => [
  ['prompt', { kind: 'prompt', input: 'shell', text: asText(command) }],
  ['output', { ...note('command-output', output), endsTurn: true }],
];

function ending({ error, finish }: JsonObject, events: Named[]): Named[] {
  const isRefused = events.some(
    ([, event]) => event.kind === 'result' && event.status === 'denied',
  );
  const { name, type } = asObject(error);
  if (isRefused && (!error || type === 'aborted'))
    return [['end', { kind: 'link', endsTurn: !!error || undefined }]];
  if (error) {
    const isStop = name === 'MessageAbortedError' || type === 'aborted';
    const told = isStop
      ? note('interrupt', 'Interrupted')
      : note('error', errorText(error) || 'The model call failed');
    return [['end', { ...told, endsTurn: true }]];
  }
  const goesOn = finish
    ? ['tool-calls', 'unknown'].includes(asText(finish))
    : events.at(-1)?.[1].kind !== 'reply';
  return [['end', { kind: 'link', endsTurn: !goesOn || undefined }]];
}

/**
 * OpenCode changes a message in place while it is written. So an unfinished one gives only the
 * events that will open it for good, and results follow all the calls that were made together.
 */
export function replyEvents({ info, parts }: Message, isFinished: boolean): Named[] {
  const events: Named[] = [];
  const results: (Named | undefined)[] = [];
  const settle = (): void => void events.push(...results.splice(0).filter((result) => !!result));
  const shown = parts.filter(
    ({ type }) => type === 'text' || type === 'reasoning' || type === 'tool',
  );
  const counts = { reply: 0, thinking: 0 };
  for (const part of shown) {
    const state = asObject(part.state);
    if (part.type === 'tool') {
      if (!isFinished && state.status === 'pending') return events;
      const callId = asText(part.callID ?? part.id);
      const call = toCall(TOOLS, callId, asText(part.tool ?? part.name), asObject(state.input));
      const result = resultOf(call, state, asObject(state.time ?? part.time));
      events.push([`call ${callId}`, call]);
      results.push(result && [`result ${callId}`, result]);
    } else if (asText(part.text).trim()) {
      if (!isFinished && (part === shown.at(-1) || results.includes(undefined))) return events;
      settle();
      const kind = part.type === 'text' ? 'reply' : 'thinking';
      events.push([`${kind} ${counts[kind]++}`, { kind, text: asText(part.text) }]);
    }
  }
  if (!isFinished) return events;
  settle();
  return [...events, ...ending(info, events)];
}
