import { readChunk, readEvents, textsOf, unpackChunk } from '../chunks/chunk';
import type { ChunkSource } from '../chunks/store';
import type { LogEvent } from '../model/events';
import type { Mark } from '../model/mark';
import type { Thread } from '../model/thread';
import { reserveNumbers } from '../redact/placeholder';
import { derived, Redactor, RULES_VERSION, type Redacted } from '../redact/redactor';
import { mapText } from '../redact/walk';
import { wordFinder, type Word } from '../redact/words';
import { withoutCutWords } from './cut-words';
import type { Sighting } from './places';

/** What to remove from text that is stored already. */
export interface Sweep {
  words: Word[];
  /** Run all the current rules. Otherwise only text that holds one of the words is looked at. */
  rules?: { maskPersonal: boolean };
}

/** Threads that join each other, which are usually one session, and the user's marks on them. */
export interface Family {
  threads: Thread[];
  marks: Mark[];
}

const textOf = ({ details, fileName, parentName, problems }: Thread): Partial<Thread> => ({
  details,
  fileName,
  parentName,
  problems,
});

/** Redacts a stored family again. It holds one chunk at a time, and changes nothing itself. */
export class Sweeper {
  /** The highest placeholder number of each kind that the family had. */
  private readonly numbers = new Map<string, number>();
  private readonly dirty = new Set<string>();
  redactor = new Redactor();

  private constructor(
    private readonly source: ChunkSource,
    private readonly sweep: Sweep,
  ) {}

  /** Reads all of the family first, so that a value found at its end also goes from its start. */
  static async survey(family: Family, source: ChunkSource, sweep: Sweep): Promise<Sweeper> {
    const sweeper = new Sweeper(source, sweep);
    await sweeper.learn(family);
    return sweeper;
  }

  /** Whether any event of the chunk changes. */
  touches(key: string): boolean {
    return this.dirty.has(key);
  }

  /** Each event as it is stored and as it should be: the same object where nothing changes. */
  async events(key: string): Promise<[stored: LogEvent, clean: Redacted<LogEvent>][]> {
    const events = await readEvents(this.source, key);
    return events.map((event) => [event, this.touches(key) ? this.clean<LogEvent>(event) : event]);
  }

  clean<Value>(value: Value): Redacted<Value> {
    return this.redactor.deep(withoutCutWords(value, this.sweep.words));
  }

  /** The same object where nothing changes. */
  thread(thread: Thread): Redacted<Thread> {
    const text = textOf(thread);
    const rules = this.sweep.rules ? Math.max(RULES_VERSION, thread.rules) : thread.rules;
    return derived(this.clean(text), (clean) =>
      clean === text && rules === thread.rules ? thread : { ...thread, ...clean, rules },
    );
  }

  isNew = ({ kind, number }: Sighting): boolean => number > (this.numbers.get(kind) ?? 0);

  private async learn({ threads, marks }: Family): Promise<void> {
    const { sweep, source } = this;
    const rest = [...threads.map(textOf), ...marks];
    reserveNumbers(this.numbers, JSON.stringify(rest));
    const keys = threads.flatMap((thread) => thread.chunks);
    const mayHold = this.wordTest();
    const suspects: string[] = [];
    for (const key of keys) {
      const chunk = await readChunk(source, key);
      for (const json of textsOf(chunk.talk, chunk.work)) reserveNumbers(this.numbers, json);
      if (sweep.rules || mayHold(unpackChunk(chunk))) suspects.push(key);
    }

    const redactor = (this.redactor = new Redactor({
      words: sweep.words,
      maskPersonal: sweep.rules?.maskPersonal,
      numbers: Object.fromEntries(this.numbers),
    }));
    redactor.recall(threads);
    this.clean(rest);
    const cleanAt = new Map<string, number>();
    for (const key of suspects) {
      cleanAt.set(key, redactor.learned);
      for (const event of await readEvents(source, key))
        if (this.clean(event) !== event) this.dirty.add(key);
    }
    for (const key of keys) {
      const since = cleanAt.get(key) ?? 0;
      if (this.touches(key) || since === redactor.learned) continue;
      const { talk, work } = await readChunk(source, key);
      if (textsOf(talk, work).some((json) => redactor.holdsLearned(json, since)))
        this.dirty.add(key);
    }
  }

  /** Several times cheaper than the rules. */
  private wordTest(): (events: LogEvent[]) => boolean {
    const find = wordFinder(this.sweep.words);
    return (events) =>
      mapText(events, (text) => (find?.(text).length ? '' : text)) !== events ||
      withoutCutWords(events, this.sweep.words) !== events;
  }
}
