import type { Material } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { toImage } from '../content';
import { asNumber, asObjects, asString, asText, type JsonObject } from '../json';
import { asPrompt, isClientOnly, joinParts, splitMessage, wrappers } from '../message-parts';
import { between, firstText } from '../tools';

const WRAPPERS = wrappers({
  current_datetime: 'injected',
  reminder: 'injected',
  system_reminder: 'injected',
  system_notification: 'injected',
  'skill-context': 'expansion',
  pasted_content: 'pasted',
});

/** A message in the user's role is the client's if it names a `source`, except for a subagent's task. */
export function userEvent(data: JsonObject, isTask: boolean): NewEvent {
  const [text, source = 'user'] = [asText(data.content), asString(data.source)];
  if (isTask) return { kind: 'prompt', input: 'typed', text };
  if (source.startsWith('skill'))
    return { kind: 'link', context: [{ source: 'expansion', name: source, text }], expands: true };
  if (data.isAutopilotContinuation === true) return { kind: 'link' };
  if (source !== 'user') return text ? note('info', text) : { kind: 'link' };

  const attached = asObjects(data.attachments);
  const images = attached
    .filter(({ type }) => type === 'blob')
    .map(({ mimeType, data: bytes }) => toImage(mimeType, bytes));
  const material = attached
    .filter(({ type }) => type !== 'blob')
    .map((item): Material => ({
      source: 'attached',
      name: firstText(item, 'path', 'filePath', 'url', 'displayName'),
      text: firstText(item, 'text', 'title'),
    }));
  const parts = joinParts([splitMessage(text, WRAPPERS), { text: '', material }]);
  if (!attached.length && isClientOnly(parts)) return { kind: 'link', context: parts.context };
  return {
    kind: 'prompt',
    input: data.delivery === 'steering' ? 'queued' : 'typed',
    ...asPrompt(parts),
    images: images.length ? images : undefined,
  };
}

export const noticeIn = (content: unknown): string =>
  (
    between(asText(content), '<system_notification>', '</system_notification>') ?? asText(content)
  ).trim();

/** The records that are one event each, and need nothing that came before. */
export const NOTICES = new Map<unknown, (data: JsonObject) => NewEvent | false>([
  ['abort', () => note('interrupt', 'Interrupted')],
  ['session.error', ({ message }) => ({ ...note('error', asText(message)), endsTurn: true })],
  ['subagent.failed', ({ error }) => note('error', asText(error))],
  [
    'session.info',
    ({ infoType, message }) => infoType === 'rewind' && note('info', asText(message)),
  ],
  ['session.context_cleared', () => ({ kind: 'compaction', text: '' })],
  [
    'assistant.reasoning',
    ({ content }) => !!asString(content) && { kind: 'thinking', text: asText(content) },
  ],
  [
    'session.task_complete',
    ({ summary }) =>
      asString(summary)
        ? { kind: 'reply', text: asText(summary), endsTurn: true }
        : { kind: 'link', endsTurn: true },
  ],
  [
    'session.compaction_complete',
    ({ success, summaryContent, preCompactionTokens }) =>
      success !== false && {
        kind: 'compaction',
        text: asText(summaryContent),
        tokensBefore: asNumber(preCompactionTokens),
      },
  ],
]);
