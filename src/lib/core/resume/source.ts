import type { LogEvent } from '../model/events';
import type { LinkedEvent, LoadEvents } from '../model/session';
import type { Cut } from '../tree/cut';
import { clip } from '../text/excerpt';
import { condenser, type Condensed, type Judge } from './condense';
import { excerptsOf } from './excerpts';
import type { Reading } from './orders';
import { ordered, type Form, type Item } from './fit';
import { code, quote } from '../text/markdown';
import { relativePath } from '../tree/work';
import type { Wording } from './wording';

/** What a section of the brief may draw on. It has no way to the session, so none to later text. */
export interface Source {
  cut: Omit<Cut, 'node' | 'changedLater'>;
  load: LoadEvents;
  words: Wording;
  budget: number;
}

/** Loaded events. Where a shared tree left a text out, its one-line gist stands in. */
export interface Bodies {
  of<Kind extends LogEvent['kind']>(
    linked: LinkedEvent | undefined,
    kind: Kind,
  ): (LogEvent & { kind: Kind }) | undefined;
  text(linked: LinkedEvent | undefined): string;
  subject(call: LinkedEvent): string;
}

export async function loadBodies(
  load: LoadEvents,
  wanted: (LinkedEvent | undefined)[],
): Promise<Bodies> {
  const present = [...new Set(wanted)].filter((linked) => linked !== undefined);
  const loaded = present.length ? await load(present) : [];
  const events = new Map(loaded.map((event) => [event.id, event]));
  const of: Bodies['of'] = (linked, kind) => {
    const event = linked && events.get(linked.entry.id);
    return event?.kind === kind ? (event as LogEvent & { kind: typeof kind }) : undefined;
  };
  return {
    of,
    text(linked) {
      const event = linked && events.get(linked.entry.id);
      return (event && 'text' in event && event.text) || (linked?.entry.gist ?? '');
    },
    subject: (call) => of(call, 'call')?.subject || call.entry.gist,
  };
}

/** A rank, the tokens that the form may take, and whether it holds only the text's essentials. */
export type Step = [rank: number, tokens: number, essentials?: boolean];

export const quoteUnder = (lead: string, text: string): string =>
  (lead && `${lead}\n`) + quote(text);

/** A quoted text in growing lengths, under the line `lead`. */
export function quoted(
  text: string,
  steps: Step[],
  reading: Reading | 'reply',
  lead = '',
  judge?: Judge,
): Item {
  const within = reading === 'reply' ? excerptsOf(text).within : condenser(text, reading, judge);
  return quotedBy(within, steps, lead);
}

/** The same, for a text that is quoted more than once. */
export function quotedBy(within: Condensed, steps: Step[], lead: string): Item {
  const forms = steps.flatMap(([rank, tokens, essentials]): Form[] => {
    const kept = within(Math.floor(tokens), essentials);
    return kept ? [[rank, quoteUnder(lead, kept)]] : [];
  });
  return ordered(forms);
}

const LONGEST_PATH = 100;

export const pathCode = (path: string, folder: string | undefined): string =>
  code(clip(relativePath(path, folder), LONGEST_PATH));

/**
 * Log text within a line, in quotation marks. A code span keeps it verbatim, where escapes would
 * put backslashes into names that the next agent copies.
 */
export function said(text: string, tokens: number): string {
  const line = clip(text, tokens);
  const bare = line.replace(/ \[…\]$/, '');
  const isHarmless = !/[<[\]\\“”]|``/.test(bare) && bare.split('`').length % 2 === 1;
  return isHarmless ? `“${line}”` : code(line);
}

/** How many items follow this one: 0 for the newest. */
export const ageOf = (index: number, items: readonly unknown[]): number => items.length - 1 - index;

/** Where the shell was last. A `cd` into a subfolder or a scratch folder does not move the cut's own folder. */
export const lastFolder = ({ cut }: Source): string | undefined =>
  [...cut.history, cut.prompt].findLast((one) => one?.entry.place?.folder)?.entry.place?.folder;
