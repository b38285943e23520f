/** A response as the chat shows it. It is all there is until the request ends, and in Ask and Edit mode. */

import type { CallEvent, ResultEvent } from '../../model/events';
import { baseName } from '../../text/format';
import { note, type NewEvent } from '../chain';
import { pathOf } from '../content';
import { asObject, asString, asText, type JsonObject } from '../json';
import { editsFile, firstText, toCall } from '../tools';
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
  const input = command ? { command } : asObject(data.kind === 'input' ? data.rawInput : data);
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

export function shownEvents(parts: JsonObject[], key: string): NewEvent[] {
  const events: NewEvent[] = [];
  let edit: { call: NewEvent<CallEvent>; result: NewEvent<ResultEvent> } | undefined;
  const write = (kind: 'reply' | 'thinking', text: string): void => {
    const last = events.at(-1);
    if (last?.kind === kind) last.text += text;
    else if (text.trim()) events.push({ kind, text });
  };
  const act = (call: NewEvent<CallEvent>, part: JsonObject): void => {
    const result = resultOf(call, part);
    events.push(call, result);
    edit = call.meaning === 'edit' ? { call, result } : undefined;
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
    else if (part.kind === 'pullRequest' && asString(asObject(part.uri).external))
      events.push(note('pull-request', asText(asObject(part.uri).external)));
    else if (part.kind === 'textEditGroup') {
      const path = pathOfUri(part.uri) ?? '';
      // Edit mode changes files without a tool, so these count apart from the model's calls.
      if (!edit)
        act({ kind: 'call', callId, tool: 'edit', args: [], within: key, ...editsFile(path) }, {});
      if (!edit) return;
      const { call, result } = edit;
      const action = call.tool === 'create_file' ? 'create' : 'update';
      call.subject ||= path;
      if (!call.changes?.some((change) => change.path === path))
        (call.changes ??= []).push({ path, action });
      if (result.status === 'unknown') result.status = 'ok';
    }
  });
  return events;
}
