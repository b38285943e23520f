import type { BodyPart } from '../chunks/chunk';
import { shorten } from '../text/shorten';
import { findRanges, type Range } from './terms';

/** One line of text around a match. */
export interface Snippet {
  text: string;
  ranges: Range[];
}

export interface Hit extends Snippet {
  /** The event's id; absent for a title and for what the user wrote in Coppice. */
  event?: string;
  /** Known for what the user wrote, and for every hit of a search within one session. */
  node?: string;
  number?: string;
  /** The turn that the node is in, with its prompt. */
  turn?: { number?: string; label: string };
  part: BodyPart;
  /** Who or what speaks: "Prompt", "Reply", a tool's name. */
  label: string;
  failed?: boolean;
  inSubagent?: boolean;
  /** It made the commit, pull request or line of code that was searched for. */
  isMaker?: boolean;
  /** The files that it changed, of those that were searched for. */
  paths?: string[];
  /** The start of its diff, and how many lines follow. */
  diff?: { text: string; more: number };
}

/** A hit whose snippet is made only if it will be shown. */
export interface Match extends Omit<Hit, keyof Snippet> {
  /** The field that matched. */
  source: string;
}

const BEFORE = 48;
const LENGTH = 240;

/** Direction overrides would reorder the text around the match. */
const BLANKS = /[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu;

function snippetOf(source: string, terms: string[]): Snippet {
  const [[at, end] = [0, 0]] = findRanges(source, terms, 1);
  const start = Math.max(0, at - BEFORE);
  const lead = source.slice(start, at).replace(BLANKS, ' ');
  const rest = source.slice(at, end + LENGTH * 4).replace(BLANKS, ' ');
  const opening = start ? `…${lead.replace(/^\S{0,12} |^[\uDC00-\uDFFF]/, '')}` : lead;
  const text = shorten((opening + rest).trim(), LENGTH + end - at);
  return { text, ranges: findRanges(text, terms) };
}

export const hitOf = ({ source, ...match }: Match, terms: string[]): Hit => ({
  ...match,
  ...snippetOf(source, terms),
});
