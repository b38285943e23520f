import type { LogEvent } from '../model/events';
import { findPlaceholders, type Placeholder } from '../redact/placeholder';
import { mapText } from '../redact/walk';
import { stripTerminalCodes } from '../text/shorten';

/** A placeholder with the redacted text on either side of it. */
export interface Sighting {
  kind: string;
  number: number;
  before: string;
  after: string;
}

const CONTEXT = 48;

const EVENT_NAMES: Record<LogEvent['kind'], string> = {
  prompt: 'Prompt',
  reply: 'Reply',
  thinking: 'Thinking',
  call: 'Tool call',
  result: 'Tool output',
  output: 'Tool output',
  compaction: 'Compaction',
  note: 'Message',
  topic: 'Topic',
  link: 'Details',
};

export const IN_NOTES = 'Your notes';
export const IN_DETAILS = 'Session details';

export const placeOf = (event: LogEvent): string => EVENT_NAMES[event.kind];

const onOneLine = (text: string): string =>
  stripTerminalCodes(text)
    .replace(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, ' ')
    .toWellFormed();

function sighting(text: string, { kind, number, index, length }: Placeholder): Sighting {
  const [start, end] = [Math.max(0, index - CONTEXT), index + length + CONTEXT];
  return {
    kind,
    number,
    before: (start ? '…' : '') + onOneLine(text.slice(start, index)).trimStart(),
    after: onOneLine(text.slice(index + length, end)).trimEnd() + (end < text.length ? '…' : ''),
  };
}

/** The first sighting of each placeholder in an event, a mark or a thread. */
export function sightingsIn(value: unknown): Sighting[] {
  const found = new Map<string, Sighting>();
  mapText(value, (text) => {
    for (const placeholder of findPlaceholders(text)) {
      const name = `${placeholder.kind}#${placeholder.number}`;
      if (!found.has(name)) found.set(name, sighting(text, placeholder));
    }
    return text;
  });
  return [...found.values()];
}
