import type { Image, Usage } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { textOf, toArguments, toImage } from '../content';
import { asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../json';
import { interpretCall } from './calls';
import { interpretResult } from './results';
import { classifyUserText, planHandOff, summaryOf, withoutInjectedContext } from './user-text';

/** The client's own closing block on a subagent's report. */
const AGENT_FOOTER = /^agentId: \w+ \(/;
const SYNTHETIC_MODEL = '<synthetic>';

const blocksOf = (content: unknown): JsonObject[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);

function imagesOf(blocks: JsonObject[]): Image[] | undefined {
  const images = blocks
    .filter((block) => block.type === 'image' || block.type === 'document')
    .map(({ source }) => toImage(asObject(source).media_type, asObject(source).data));
  return images.length ? images : undefined;
}

export function usageOf(message: JsonObject): Usage | undefined {
  const usage = asObject(message.usage);
  const key = asString(message.id);
  const output = asNumber(usage.output_tokens);
  if (!key || output === undefined) return undefined;
  const input =
    (asNumber(usage.input_tokens) ?? 0) +
    (asNumber(usage.cache_read_input_tokens) ?? 0) +
    (asNumber(usage.cache_creation_input_tokens) ?? 0);
  const model = message.model === SYNTHETIC_MODEL ? undefined : asString(message.model);
  return { key, input, output, model };
}

export function assistantEvents(record: JsonObject): NewEvent[] {
  const message = asObject(record.message);
  const events: NewEvent[] = [];
  for (const block of blocksOf(message.content)) {
    const text = asText(block.text);
    if (block.type === 'tool_use') {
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

/** `speaker` is the record, or the attachment that holds a queued prompt. */
export function spokenEvents(content: unknown, speaker: JsonObject): NewEvent[] {
  if (speaker.isMeta === true) return [];
  const blocks = blocksOf(content);
  const images = imagesOf(blocks);
  const texts = blocks.map((block) => withoutInjectedContext(asText(block.text))).filter(Boolean);
  if (speaker.isCompactSummary === true) return [note('summary', summaryOf(texts.join('\n')))];
  // The client's own blocks can stand before the person's words in one record.
  const spoken = texts.findIndex((text) => classifyUserText(text).kind === 'prompt');
  const notes = texts
    .slice(0, spoken < 0 ? undefined : spoken)
    .map(classifyUserText)
    .filter(({ text }) => text);
  if (spoken < 0 && (!images || texts.length)) return notes;
  const text = texts.slice(spoken).join('\n');
  const said = speaker.planContent ? planHandOff(text) : classifyUserText(text);
  const isHuman = (asObject(speaker.origin).kind ?? 'human') === 'human';
  return [...notes, isHuman && said.kind === 'prompt' ? { ...said, images } : note('info', text)];
}

export function userEvents(record: JsonObject): NewEvent[] {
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
      ...interpretResult(block, text, record),
    };
  });
  // Words beside a result are kept, but open no turn.
  for (const said of spokenEvents(content, record)) {
    if (said.kind === 'note') events.push(said);
    else if (said.kind === 'prompt' && said.text)
      events.push({ kind: 'note', note: 'info', text: said.text });
  }
  return events;
}
