/** A response as the chat shows it. It is all there is until the request ends, and in Ask and Edit mode. */

import type { CallEvent, ResultEvent } from '../../model/events';
import { baseName } from '../../text/format';
import { note, type NewEvent } from '../chain';
import { pathOf } from '../content';
import { asArray, asObject, asObjects, asString, asText, type JsonObject } from '../json';
import { asks, editsFile, firstText, inputOf, toCall } from '../tools';
import { resultOf } from './results';
import { TOOLS, toolOf } from './tools';
import { messageText, pathOfUri } from './values';

/** An edit is shown inside a code fence that holds nothing. */
const BARE_FENCE = /^\s*`{3,}\w*\s*$/;

export const isCall = ({ kind }: JsonObject): boolean => kind === 'toolInvocationSerialized';

function shownCall(part: JsonObject, callId: string): NewEvent<CallEvent> {
  const data = asObject(part.toolSpecificData);
  const line = firstText(asObject(data.commandLine), 'userEdited', 'original');
  const command = asString(line) ?? asString(data.command);
  const input = command ? { command } : inputOf(data.rawInput ?? data.input ?? data);
  const call = toCall(TOOLS, callId, toolOf(part), input);
  const [url] = Object.keys(asObject(asObject(part.invocationMessage).uris));
  const file = pathOf(url?.replace(/#.*/, ''));
  // The display never has an edit's text. The part that follows it names the file.
  if (call.meaning === 'edit') return { ...call, subject: file ?? '', changes: undefined };
  const said = messageText(part.pastTenseMessage ?? part.invocationMessage);
  return { ...call, subject: call.subject || (file ?? said) };
}

function wordsOf(part: JsonObject): string | undefined {
  if (part.kind === undefined)
    return BARE_FENCE.test(asText(part.value)) ? undefined : asText(part.value);
  if (part.kind === 'markdownContent' || part.kind === 'markdownVuln')
    return messageText(part.content);
  if (part.kind !== 'inlineReference') return undefined;
  const { inlineReference: target, name } = part;
  return `\`${asString(name ?? asObject(target).name) ?? baseName(pathOfUri(target) ?? '')}\``;
}

interface Act {
  call: NewEvent<CallEvent>;
  result: NewEvent<ResultEvent>;
}

/** A `textEditGroup` shows that an edit was applied, but not the text that it replaced. */
function markApplied({ call, result }: Act, path: string): void {
  const action = call.tool === 'create_file' ? 'create' : 'update';
  call.subject ||= path;
  if (!call.changes?.some((change) => change.path === path))
    (call.changes ??= []).push({ path, action });
  if (result.status === 'unknown') result.status = 'ok';
}

/** A `questionCarousel` holds the questions of the call before it, and the answers by their ids. */
function markAnswered({ call, result }: Act, { questions, data }: JsonObject): void {
  const asked = asObjects(questions);
  Object.assign(call, asks(asked.map((one) => ({ ...one, question: one.message }))));
  if (!data) return;
  result.status = 'ok';
  result.answers = asked.map(({ id }) => {
    const answer = asObject(data)[asText(id)];
    const { selectedValue, selectedValues, freeformValue } = asObject(answer);
    const given = [answer, selectedValue, ...asArray(selectedValues), freeformValue];
    return given.map(asText).filter(Boolean).join(', ');
  });
}

export function shownEvents(parts: JsonObject[], key: string): NewEvent[] {
  const events: NewEvent[] = [];
  let last: Act | undefined;
  /** The latest edit of each file. Parallel calls all come before the first of their edits. */
  const edits = new Map<string, Act>();
  const write = (kind: 'reply' | 'thinking', text: string): void => {
    const open = events.at(-1);
    if (open?.kind === kind) open.text += text;
    else if (text.trim()) events.push({ kind, text });
  };
  const act = (call: NewEvent<CallEvent>, part?: JsonObject): Act => {
    last = { call, result: resultOf(call, part) };
    events.push(call, last.result);
    if (call.meaning === 'edit') edits.set(call.subject, last);
    return last;
  };

  parts.forEach((part, index) => {
    const callId = `${key}/${asString(part.toolCallId) ?? index}`;
    const words = wordsOf(part);
    const isFence = part.kind === undefined && words === undefined;
    const isAtEdit = [parts[index - 1], parts[index + 1]].some((near) =>
      /^(?:codeblockUri|textEditGroup|undoStop)$/.test(asText(near?.kind)),
    );
    if (words !== undefined) write('reply', words);
    else if (isFence && !isAtEdit) write('reply', asText(part.value));
    else if (part.kind === 'thinking') write('thinking', [part.value].flat().map(asText).join(''));
    else if (isCall(part)) act(shownCall(part, callId), part);
    else if (part.kind === 'questionCarousel' && last?.call.meaning === 'ask')
      markAnswered(last, part);
    else if (part.kind === 'pullRequest' && asString(asObject(part.uri).external))
      events.push(note('pull-request', asText(asObject(part.uri).external)));
    else if (part.kind === 'textEditGroup') {
      const path = pathOfUri(part.uri) ?? '';
      const unnamed = last?.call.meaning === 'edit' && !last.call.within ? last : undefined;
      const named = unnamed?.call.subject === '' ? undefined : edits.get(path);
      // Edit mode changes files without a tool, so these count apart from the model's calls.
      const own = { kind: 'call', callId, tool: 'edit', within: key } as const;
      markApplied(named ?? unnamed ?? act({ ...own, args: [], ...editsFile(path) }), path);
    }
  });
  return events;
}
