import { messageOf } from '../../model/event-text';
import type { Image } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { textOf, toArguments, toImage } from '../content';
import { asObject, asObjects, asString, asText, type JsonObject } from '../json';
import type { KnownFiles } from '../known-files';
import { asPrompt, isClientOnly, joinParts, planHandOff, splitMessage } from '../message-parts';
import { interpretCall } from './calls';
import { interpretResult, serverResult } from './results';
import { SYNTHETIC_MODEL } from './usage';
import { afterContext, classifyUserText, summaryOf, WRAPPERS } from './user-text';

/** The client's own closing block on a subagent's report. */
const AGENT_FOOTER = /^agentId: \w+ \(/;

const TOOL_LOADED = 'Tool loaded.';

const blocksOf = (content: unknown): JsonObject[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);

function imagesOf(blocks: JsonObject[]): Image[] | undefined {
  const images = blocks
    .filter((block) => block.type === 'image' || block.type === 'document')
    .map(({ source }) => toImage(asObject(source).media_type, asObject(source).data));
  return images.length ? images : undefined;
}

export function assistantEvents(record: JsonObject): NewEvent[] {
  const message = asObject(record.message);
  const events: NewEvent[] = [];
  for (const block of blocksOf(message.content)) {
    const text = asText(block.text);
    const type = asText(block.type);
    if (type.endsWith('tool_use')) {
      const tool = asString(block.name) ?? 'Unnamed tool';
      const input = asObject(block.input);
      const callId = asString(block.id) ?? `${asText(record.uuid)}:${events.length}`;
      events.push({
        kind: 'call',
        callId,
        tool,
        args: toArguments(input),
        ...interpretCall(tool, input),
      });
    } else if (type.endsWith('_tool_result')) {
      events.push(serverResult(block));
    } else if (asString(block.thinking)) {
      events.push({ kind: 'thinking', text: asText(block.thinking) });
    } else if (!text.trim()) {
      continue;
    } else if (record.isApiErrorMessage === true) {
      events.push({ kind: 'note', note: 'error', text });
    } else if (message.model === SYNTHETIC_MODEL && text === 'No response requested.') {
      events.push({ kind: 'note', note: 'info', text });
    } else {
      events.push({ kind: 'reply', text });
    }
  }
  const last = events.at(-1);
  if (last?.kind === 'reply' && message.stop_reason === 'end_turn') last.endsTurn = true;
  return events;
}

/** What the person said, from the blocks that are theirs. */
function typed(texts: string[], images: Image[] | undefined): NewEvent[] {
  const parts = joinParts(texts.map((text) => splitMessage(text.trim(), WRAPPERS)));
  if (images || !isClientOnly(parts))
    return [{ kind: 'prompt', input: 'typed', ...asPrompt(parts), images }];
  return parts.material ? [note('info', parts.material.map(({ text }) => text).join('\n'))] : [];
}

/** `speaker` is the record, or the attachment that holds a queued prompt. */
export function spokenEvents(content: unknown, speaker: JsonObject): NewEvent[] {
  if (speaker.isMeta === true) return [];
  const blocks = blocksOf(content);
  const images = imagesOf(blocks);
  const texts = blocks.map((block) => asText(block.text));
  const bare = texts.map(afterContext);
  const joined = (from: number): string => bare.slice(from).filter(Boolean).join('\n');
  if (speaker.isCompactSummary === true) return [note('summary', summaryOf(joined(0)))];
  // The client's own blocks can stand before the person's words in one record.
  const forms = bare.map(classifyUserText);
  const spoken = bare.findIndex((text, index) => text && forms[index]?.kind !== 'note');
  const before = forms.slice(0, spoken < 0 ? undefined : spoken);
  const notes = before.flatMap((form) => (form?.text ? form : []));
  if (spoken < 0 && (!images || before.some(Boolean))) return notes;
  const text = spoken < 0 ? '' : joined(spoken);
  if ((asObject(speaker.origin).kind ?? 'human') !== 'human') return [...notes, note('info', text)];
  if (speaker.planContent) return [...notes, { kind: 'prompt', ...planHandOff(text), images }];
  const form = classifyUserText(text);
  if (form?.kind === 'prompt') return [...notes, { ...form, images }];
  return [
    ...notes,
    ...typed(
      texts.filter((_, index) => !before[index]),
      images,
    ),
  ];
}

export function userEvents(record: JsonObject, files: KnownFiles): NewEvent[] {
  const { content } = asObject(record.message);
  const blocks = blocksOf(content);
  const results = blocks.filter((block) => block.type === 'tool_result');
  if (!results.length) return spokenEvents(content, record);
  const events = results.map((block): NewEvent => {
    const parts = blocksOf(block.content).filter(
      (part, index) => !index || !AGENT_FOOTER.test(asText(part.text)),
    );
    const text =
      textOf(parts) ||
      parts
        .map((part) => asText(part.tool_name))
        .join(' ')
        .trim();
    const callId = asText(block.tool_use_id);
    return {
      kind: 'result',
      callId,
      text,
      images: imagesOf(parts),
      ...interpretResult(block, text, record, files),
    };
  });
  // Words beside a result were typed during the call, unless they are the client's word on a tool search.
  for (const said of spokenEvents(content, record)) {
    if (said.kind === 'note') events.push(said);
    const words = said.kind === 'prompt' && messageOf(said);
    const isUsers = record.isSidechain !== true && words !== TOOL_LOADED;
    if (words) events.push(note(isUsers ? 'interjection' : 'info', words));
  }
  return events;
}
