/**
 * Logs repeat long texts. An edit's strings stand in the call's arguments, in its change and again
 * in its result, and a file may be read twice. A chunk holds each such text once: a repeat is
 * written as a number, the text's place among the chunk's long texts. Format 1 has no such numbers.
 */

import type { CallEvent, FileChange, LogEvent } from '../model/events';
import { restored, serialize, type Items, type Redacted } from '../redact/redactor';

/** A shorter text is not worth looking up. */
const LONG = 48;
const MOST_ALIKE = 8;

/** Between packing and reading, a text field may hold a number, and an argument a list. */
type Swap = (text: string) => string;

/** The strings of a call's edits, in an order on which stored chunks depend. */
const editsOf = ({ changes = [] }: CallEvent): string[] =>
  changes.flatMap(({ before = '', after = '' }) => [before, after]);

const asInJson = (text: string): string => JSON.stringify(text).slice(1, -1);

/**
 * A list of edits is one JSON argument that holds each edit's strings again. It is stored as what
 * stands between them, and their places in `editsOf`.
 */
function withoutEdits(json: string, edits: string[]): string | (string | number)[] {
  const pieces: (string | number)[] = [];
  let from = 0;
  for (const [place, text] of edits.entries()) {
    if (text.length < LONG) continue;
    const escaped = asInJson(text);
    const at = json.indexOf(escaped, from);
    // Searching on for each of many edits would take quadratic time.
    if (at < 0) break;
    pieces.push(json.slice(from, at), place);
    from = at + escaped.length;
  }
  return pieces.length ? [...pieces, json.slice(from)] : json;
}

const withEdits = (stored: string | (string | number)[], edits: string[]): string =>
  typeof stored === 'string'
    ? stored
    : stored.map((one) => (typeof one === 'number' ? asInJson(edits[one] ?? '') : one)).join('');

function swapLists(event: LogEvent, swap: typeof withoutEdits): LogEvent {
  if (event.kind !== 'call' || !event.changes || !event.args.some(({ json }) => json)) return event;
  const edits = editsOf(event);
  const args = event.args.map((arg) =>
    arg.json ? { ...arg, value: swap(arg.value, edits) as string } : arg,
  );
  return { ...event, args };
}

const swapChange = (change: FileChange, swap: Swap): FileChange => {
  const copy = { ...change };
  if (change.original) copy.original = swap(change.original);
  if (change.before) copy.before = swap(change.before);
  if (change.after) copy.after = swap(change.after);
  return copy;
};

/** Stored chunks depend on the order of these fields. */
function swapTexts(event: LogEvent, swap: Swap): LogEvent {
  if (event.kind !== 'call' && event.kind !== 'result') return event;
  const copy = { ...event };
  if (copy.text) copy.text = swap(copy.text);
  if (copy.kind === 'call') {
    copy.subject = swap(copy.subject);
    copy.args = copy.args.map((arg) => ({ ...arg, value: swap(arg.value) }));
  } else if (copy.wholeFile?.text)
    copy.wholeFile = { ...copy.wholeFile, text: swap(copy.wholeFile.text) };
  if (copy.changes) copy.changes = copy.changes.map((change) => swapChange(change, swap));
  return copy;
}

export function packBody(events: Redacted<LogEvent>[]): Items {
  // A text is compared only with the latest few of its length, which spares hashing them all.
  const byLength = new Map<number, { text: string; place: number }[]>();
  let count = 0;
  const swap = (text: string): string | number => {
    if (text.length < LONG || Array.isArray(text)) return text;
    const alike = byLength.get(text.length) ?? [];
    const seen = alike.find((one) => one.text === text);
    if (seen) return seen.place;
    byLength.set(text.length, [{ text, place: ++count }, ...alike.slice(0, MOST_ALIKE - 1)]);
    return text;
  };
  return events.map((event) =>
    serialize(swapTexts(swapLists(event, withoutEdits), swap as Swap) as Redacted<LogEvent>),
  );
}

export function unpackBody(items: Items): Redacted<LogEvent>[] {
  const texts: string[] = [];
  const swap = (stored: string | number): string | undefined => {
    if (typeof stored === 'number') return texts[stored - 1];
    if (stored.length >= LONG && !Array.isArray(stored)) texts.push(stored);
    return stored;
  };
  return restored<LogEvent>(items).map(
    (event) => swapLists(swapTexts(event, swap as Swap), withEdits) as Redacted<LogEvent>,
  );
}
