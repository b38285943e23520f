import { entryOf } from '../chunks/entry';
import type { Entry } from '../model/entry';
import type { LogEvent } from '../model/events';
import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import type { Thread } from '../model/thread';
import { Redactor, RULES_VERSION, type RedactorOptions } from '../redact/redactor';
import { wordFinder } from '../redact/words';
import type { Audience } from './selection';

/** The user's privacy settings. */
export type Rules = Pick<RedactorOptions, 'words' | 'maskPersonal'>;

interface Passed {
  /** How many values the redactor knew when the event last passed it. */
  known: number;
  /** Set where masking changed the event. The entry is made from the masked text. */
  masked?: { event: LogEvent; entry: Entry };
}

const EVENTS_AT_ONCE = 500;

/** Visits events a batch at a time, so that a large session is never in memory whole. */
export async function eachEvent(
  wanted: LinkedEvent[],
  load: LoadEvents,
  visit: (event: LogEvent, linked: LinkedEvent) => void,
): Promise<void> {
  for (let from = 0; from < wanted.length; from += EVENTS_AT_ONCE) {
    const batch = wanted.slice(from, from + EVENTS_AT_ONCE);
    (await load(batch)).forEach((event, at) => visit(event, batch[at] as LinkedEvent));
  }
}

/** The second pass removes a value that was found late from the text before it. */
const twice = <Value>(redactor: Redactor, value: Value): Value =>
  redactor.scrub<Value>(redactor.deep(value));

const MARKER = /(\(coppice origin [0-9a-f]{16}\/(?:[0-9a-f]{16}|start)(?:\/[0-9a-f]{16}[\w.]*)?\))/;

/**
 * Holds one session to today's rules for one audience. Keep it while the session grows: it reads
 * each event once, and none at all if the stored text has passed the same rules.
 */
export class Masker<For extends Audience = Audience> {
  private readonly options: Rules;
  private readonly findWords: ReturnType<typeof wordFinder>;
  /** By the stored entry, which is the same object in every revision that has its chunk. */
  private passed = new WeakMap<Entry, Passed>();
  /** Unset for as long as the stored text needs no masking. */
  private redactor?: Redactor;
  /** The rules for secrets are slow, and run only over text that older ones passed. */
  private findsSecrets = false;
  private threads: Thread[] = [];
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    readonly audience: For,
    { words = [], maskPersonal = false }: Rules,
  ) {
    this.options = { words, maskPersonal: maskPersonal || audience === 'others' };
    this.findWords = wordFinder(words);
  }

  /** Whether stored text may leave as it is. Ask after `read`. */
  get isIdle(): boolean {
    return !this.redactor;
  }

  /** The length of the longest listed word, which may be a phrase. */
  get longestWord(): number {
    const { words = [] } = this.options;
    const lengths = words.map(
      (word) => (typeof word === 'string' ? word : word.digests[0])?.length,
    );
    return lengths.reduce<number>((longest, length = 0) => Math.max(longest, length), 0);
  }

  /** Reads all of a session, since a value found in any part must go from the part that leaves. */
  read({ threads, events }: Session, load: LoadEvents): Promise<void> {
    const all = [...events.values()];
    const done = this.reading.then(() => this.readEvents(threads, all, load));
    this.reading = done.catch(() => {});
    return done;
  }

  entry({ entry }: LinkedEvent): Entry {
    return this.passed.get(entry)?.masked?.entry ?? entry;
  }

  /** A stored event that `read` has seen, as it may leave. */
  event(stored: LogEvent, { entry }: LinkedEvent): LogEvent {
    return this.passed.get(entry)?.masked?.event ?? stored;
  }

  /** Masks stored data that is no event, such as marks and a thread's details. Ask after `read`. */
  stored<Value>(value: Value): Value {
    return this.redactor ? twice(this.redactor, value) : value;
  }

  /** Masks data of which nothing is known, by every rule. */
  unchecked<Value>(value: Value): Value {
    const redactor = new Redactor(this.options);
    redactor.recall(this.threads);
    // The session's own redactor goes first, since it knows the account names and their numbers.
    return twice(redactor, this.stored(value));
  }

  /** For what the user typed. It spares origin markers, which a listed word could break. */
  text(text: string): string {
    const parts = text.split(MARKER);
    const masked = this.unchecked(parts.map((part, at) => (at % 2 ? '' : part)));
    return parts.map((part, at) => (at % 2 ? part : masked[at])).join('');
  }

  /** For labels, in which a listed word can form anew from masked pieces. Unset without words. */
  get unlisted(): ((text: string) => string) | undefined {
    const { findWords, redactor } = this;
    if (!findWords || !redactor) return undefined;
    return (text) => (findWords(text).length ? redactor.text(text) : text);
  }

  private async readEvents(threads: Thread[], all: LinkedEvent[], load: LoadEvents): Promise<void> {
    this.threads = threads;
    const secrets = threads.some(({ rules }) => rules < RULES_VERSION);
    if (!this.redactor && !secrets && !this.findWords && !this.options.maskPersonal) return;
    if (!this.redactor || (secrets && !this.findsSecrets)) {
      this.redactor = new Redactor({ ...this.options, secrets });
      this.redactor.recall(threads);
      this.findsSecrets = secrets;
      this.passed = new WeakMap();
    }
    const { redactor } = this;
    // The folder tells the account name, so it goes first.
    for (const { details } of threads) redactor.deep(details);
    const note = (linked: LinkedEvent, before: LogEvent, event: LogEvent): void => {
      const masked =
        event === before ? this.passed.get(linked.entry)?.masked : { event, entry: entryOf(event) };
      this.passed.set(linked.entry, { known: redactor.learned, masked });
    };
    const unread = all.filter(({ entry }) => !this.passed.has(entry));
    await eachEvent(unread, load, (event, linked) => note(linked, event, redactor.deep(event)));
    const behind = all.filter(({ entry }) => this.passed.get(entry)?.known !== redactor.learned);
    await eachEvent(behind, load, (stored, linked) => {
      const event = this.event(stored, linked);
      note(linked, event, redactor.scrub(event));
    });
  }
}
