import type { LogEvent } from '../model/events';
import type { Mark } from '../model/mark';
import type { LoadEvents, Session } from '../model/session';
import type { ThreadDetails } from '../model/thread';
import { placeholder } from '../redact/placeholder';
import type { Span } from '../redact/rule';
import type { Redactor } from '../redact/redactor';
import { withoutPlaceholders } from '../redact/view';
import { mapText } from '../redact/walk';
import { wordFinder } from '../redact/words';
import type { LoadedThread } from '../chunks/load-threads';

export interface Stored {
  session: Session;
  loaded: LoadedThread[];
  load: LoadEvents;
  marks: Mark[];
}

/** A whole session under today's rules, from which shares of any scope and level are cut. */
export interface Masked {
  /** The threads are masked. The entries are not: they were shortened first. */
  loaded: LoadedThread[];
  events: Map<string, LogEvent>;
  marks: Mark[];
  /** For text that is put together from masked text, in which a listed word can form anew. */
  mask: (text: string) => string;
}

const BATCH = 2000;

/** Reads all of the session, since a value found in any part must go from the part that is shared. */
export async function maskSession(stored: Stored, redactor: Redactor): Promise<Masked> {
  const linked = [...stored.session.events.values()];
  const facts = stored.loaded.map(({ thread }) => redactor.deep(thread.details));
  const marks = stored.marks.map((mark) => redactor.deep(mark));
  const passed: [event: LogEvent, known: number][] = [];
  for (let from = 0; from < linked.length; from += BATCH) {
    for (const event of await stored.load(linked.slice(from, from + BATCH)))
      passed.push([redactor.deep(event), redactor.learned]);
  }
  const nodes = stored.loaded.map(({ chunks }) =>
    chunks.map(({ key, entries }) => ({
      key,
      entries: entries.map((entry) => (entry.drawn ? redactor.deep(entry) : entry)),
    })),
  );
  return {
    loaded: stored.loaded.map(({ thread }, index) => ({
      thread: { ...thread, details: redactor.scrub<ThreadDetails>(facts[index] ?? {}) },
      chunks: nodes[index] ?? [],
    })),
    events: new Map(
      passed.map(([event, known]) => [
        event.id,
        known < redactor.learned ? redactor.scrub(event) : event,
      ]),
    ),
    marks: redactor.scrub<Mark[]>(marks),
    mask: (text) => redactor.text(text),
  };
}

type Finder = (text: string) => (Span & { value?: string })[];

/** The review's search and its removal share this, so that what is found is what goes. */
export function textFinder(texts: string[]): Finder | undefined {
  const find = wordFinder(texts);
  return find && ((text) => find(withoutPlaceholders(text)));
}

const REMOVED = 'removed';

/** Without the texts that the user took out while reviewing. */
export function without(masked: Masked, texts: string[]): Masked {
  const find = textFinder(texts);
  if (!find) return masked;
  const numbers = new Map<string | undefined, number>();
  const remove = (text: string): string => {
    let kept = '';
    let read = 0;
    for (const { start, end, value } of find(text)) {
      if (!numbers.has(value)) numbers.set(value, numbers.size + 1);
      kept += text.slice(read, start) + placeholder(REMOVED, numbers.get(value) ?? 0);
      read = end;
    }
    return read ? kept + text.slice(read) : text;
  };
  return {
    loaded: masked.loaded.map(({ thread, chunks }) => ({
      thread: { ...thread, details: mapText(thread.details, remove) },
      chunks,
    })),
    events: new Map(Array.from(masked.events, ([id, event]) => [id, mapText(event, remove)])),
    marks: mapText(masked.marks, remove),
    mask: (text) => remove(masked.mask(text)),
  };
}
