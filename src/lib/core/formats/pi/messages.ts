import type { CallEvent, Image, ResultEvent, Usage } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { textOf, toImage } from '../content';
import { asNumber, asObject, asObjects, asString, asText, isObject } from '../json';
import type { JsonObject } from '../json';
import { asPrompt, splitMessage, wrappers } from '../message-parts';
import { hunksOf, toCall } from '../tools';
import { answersIn, questionsIn } from './questions';
import { TOOLS } from './tools';

const WRAPPERS = wrappers({ skill: 'expansion', file: 'attached' });
const EXIT_CODE = /Command exited with code (-?\d+)$/;
/** How the output of `read` ends when it does not reach the end of the file. */
const READ_IN_PART = /\[(?:Showing lines |\d+ more lines in file|Line \d+ is )[^\n]*\]$/;
/** Pi's remarks stand in the last characters of an output. */
const TAIL = 1000;

/** Pi tries again by itself after these, so they do not end a turn. */
const RETRIED =
  /overloaded|rate.?limit|\b(?:429|5\d\d)\b|network|connection|fetch failed|timed? ?out/i;

/** The calls that have no result yet, by id. */
export type OpenCalls = Map<string, NewEvent<CallEvent>>;

function imagesOf(content: unknown): Image[] | undefined {
  const images = asObjects(content).filter((block) => block.type === 'image');
  return images.length ? images.map((image) => toImage(image.mimeType, image.data)) : undefined;
}

export function usageOf(holder: JsonObject, key: string, model?: string): Usage | undefined {
  const { usage } = holder;
  if (!isObject(usage)) return undefined;
  const count = (name: string): number => asNumber(usage[name]) ?? 0;
  return {
    key,
    input: count('input') + count('cacheRead') + count('cacheWrite'),
    output: count('output'),
    freshInput: count('input'),
    cacheRead: count('cacheRead') || undefined,
    cacheWrite: Math.max(count('cacheWrite') - count('cacheWrite1h'), 0) || undefined,
    cacheWriteHour: count('cacheWrite1h') || undefined,
    reasoning: count('reasoning') || undefined,
    model: asString(holder.model) ?? model,
    costUsd: asNumber(asObject(usage.cost).total) || undefined,
  };
}

function prompt({ content }: JsonObject): NewEvent[] {
  const parts = asPrompt(splitMessage(textOf(content), WRAPPERS));
  const skill = parts.context?.[0]?.name;
  if (skill && !parts.text) parts.text = `/skill:${skill}`;
  return [{ kind: 'prompt', input: 'typed', ...parts, images: imagesOf(content) }];
}

function block(content: JsonObject, fallbackId: string): NewEvent[] {
  if (content.type === 'toolCall') {
    const callId = asString(content.id) ?? fallbackId;
    const [tool, input] = [asText(content.name), asObject(content.arguments)];
    return [Object.assign(toCall(TOOLS, callId, tool, input), questionsIn(tool, input))];
  }
  const kind = content.type === 'thinking' ? 'thinking' : 'reply';
  const text = asText(kind === 'thinking' ? content.thinking : content.text);
  return text.trim() ? [{ kind, text }] : [];
}

function reply({ content, stopReason, errorMessage }: JsonObject, id: string): NewEvent[] {
  const blocks = typeof content === 'string' ? [{ text: content }] : asObjects(content);
  const events = blocks.flatMap((each, index) => block(each, `${id}#${index}`));
  const error = asText(errorMessage);
  if (stopReason === 'aborted' || stopReason === 'error') {
    // Pi never runs the calls of a reply that broke off.
    for (const call of events.filter((event) => event.kind === 'call')) {
      events.push({ kind: 'result', callId: call.callId, status: 'cancelled', text: '' });
    }
    // Some providers report the user's stop as an error.
    events.push(
      stopReason === 'error' && error !== 'This operation was aborted'
        ? note('error', error || 'The model call failed')
        : note('interrupt', error || 'Interrupted'),
    );
  }
  const goesOn =
    stopReason === 'error' ? RETRIED.test(error) : events.some(({ kind }) => kind === 'call');
  if (goesOn && stopReason !== 'aborted') return events;
  events.push({ ...(events.pop() ?? { kind: 'link' }), endsTurn: true });
  return events;
}

/** The calls that a script made. Pi keeps how each ended, but not its output. */
function nestedCalls(message: JsonObject, within: string): NewEvent[] {
  return asObjects(asObject(message.nestedCalls).calls).flatMap((call, index): NewEvent[] => {
    const callId = `${within}#${index}`;
    const status = call.status === 'ok' ? 'ok' : call.status === 'error' ? 'error' : 'cancelled';
    const durationMs = asNumber(call.durationMs);
    return [
      { ...toCall(TOOLS, callId, asText(call.name), asObject(call.arguments)), within },
      { kind: 'result', callId, status, text: asText(call.error), durationMs },
    ];
  });
}

/** What a result tells only together with its call. */
function outcomeOf(
  call: NewEvent<CallEvent>,
  message: JsonObject,
  text: string,
): Partial<ResultEvent> {
  const details = asObject(message.details);
  if (message.isError === true) {
    const code = call.meaning === 'run' ? EXIT_CODE.exec(text.slice(-TAIL))?.[1] : undefined;
    return { exitCode: asNumber(Number(code)) };
  }
  if (call.questions) return { answers: answersIn(details, text, call.questions) };
  if (call.meaning === 'read') {
    const offset = Number(call.args.find(({ name }) => name === 'offset')?.value ?? 1);
    const isText = !text.startsWith('Read image file');
    const isCut = asObject(details.truncation).truncated || READ_IN_PART.test(text.slice(-TAIL));
    return isText && offset <= 1 && !isCut ? { wholeFile: { path: call.subject } } : {};
  }
  const patch = hunksOf(details.patch);
  const [first, ...others] = call.changes ?? [];
  return patch && first ? { changes: [{ ...first, patch }, ...others] } : {};
}

function result(message: JsonObject, open: OpenCalls): NewEvent[] {
  const callId = asText(message.toolCallId);
  const text = textOf(message.content);
  const call = open.get(callId);
  open.delete(callId);
  const event: NewEvent = {
    kind: 'result',
    callId,
    status: message.isError === true ? 'error' : 'ok',
    text,
    images: imagesOf(message.content),
    durationMs: asNumber(message.durationMs),
  };
  if (call) Object.assign(event, outcomeOf(call, message, text));
  return message.nestedCalls ? [...nestedCalls(message, callId), event] : [event];
}

function shellEscape({ command, output, exitCode, excludeFromContext }: JsonObject): NewEvent[] {
  const hidden = excludeFromContext === true || undefined;
  const text = asNumber(exitCode) ? `Exit code ${exitCode}\n${asText(output)}` : asText(output);
  return [
    { kind: 'prompt', input: 'shell', text: asText(command), private: hidden },
    { ...note('command-output', text), private: hidden, endsTurn: true },
  ];
}

/** Text from an extension. Pi shows it unless `display` is false, and the model sees it anyway. */
export function extensionText({ content }: JsonObject): NewEvent[] {
  const text = textOf(content);
  return text ? [note('info', text)] : [];
}

/** Undefined for a role that this reader does not know. */
export function messageEvents(
  message: JsonObject,
  id: string,
  open: OpenCalls,
): NewEvent[] | undefined {
  switch (message.role) {
    case 'user':
      return prompt(message);
    case 'assistant':
      return reply(message, id);
    case 'toolResult':
      return result(message, open);
    case 'bashExecution':
      return shellEscape(message);
    case 'custom':
    case 'hookMessage':
      return extensionText(message);
    case 'system':
      return [];
    default:
      return undefined;
  }
}
