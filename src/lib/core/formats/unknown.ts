import { note, type NewEvent } from './chain';
import type { Sink } from './format';

/** Fields that hold words in every log format seen so far. */
const WORD_FIELDS = new Set(['text', 'content', 'message', 'prompt', 'summary', 'body']);
/** Any other field counts if it reads like a sentence. Ids, paths and states do not. */
const SENTENCE = /^\s*(?:\S+\s+){5}\S/;
const DEEPEST = 5;

function wordsIn(value: unknown, field: string, depth: number): string[] {
  if (typeof value === 'string')
    return (WORD_FIELDS.has(field) ? value.trim() : SENTENCE.test(value)) ? [value] : [];
  if (typeof value !== 'object' || value === null || depth === DEEPEST) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    wordsIn(inner, Array.isArray(value) ? field : name, depth + 1),
  );
}

/**
 * Agents add kinds of record every month, and most are bookkeeping, which passes in silence. One
 * that holds words is kept as a note, because nobody can tell whose words they are.
 */
export function readUnknown(record: unknown): NewEvent[] {
  const text = wordsIn(record, '', 0).join('\n');
  return text ? [note('unknown', text)] : [];
}

/** For a record that has no place in any conversation. It is reported if words are lost with it. */
export function skipUnknown(record: unknown, type: string, line: number, sink: Sink): void {
  if (wordsIn(record, '', 0).length) sink.problem({ line, kind: 'unknown', detail: type });
}
