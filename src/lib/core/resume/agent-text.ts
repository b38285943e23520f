/** Takes out of an agent's text what only served the person who watched it work. */

import { GAP } from '../text/excerpt';
import { endsInColon, endsOf, isBetweenSentences, passagesOf, type Passage } from './passages';

/** A link to a file says its path twice. */
const FILE_LINK = /(?<!!)\[([^[\]\n]{1,200})\]\((?!https?:)[^()\s]{1,400}\)/g;
/** So does a link to an issue its number. */
const ISSUE_LINK = /\[([^[\]\n]{0,80}#(\d+))\]\(https:[^()\s]{1,200}\/\2\)/g;
/** Orders to the client, thinking aloud, and the lines drawn around a lesson. */
const ASIDE =
  /^::git-[\w-]+\{.*$|^<thinking>[^]{0,8000}?<\/thinking>|^`?(?:★ Insight )?─{10,}`?$/gm;
/** Openings of a reply that praise the question or announce the answer. */
const SMALL_TALK =
  /^\W*(?:(?:perfect|excellent|great|you['’]re (?:absolutely )?right|(?:\w+ )?(?:good|great|sharp|fair|nice) (?:questions?|catch|point|idea|call|findings))[.!]\s*$|(?:now I|I now) (?:have|understand|see)\b.{0,60}\s*$|.{0,12}I have (?:the|a) \w+ picture\b.{0,24}\s*$|(?:now )?let me \w.{0,100}\s*$|here(?:['’]s| is| are) (?:a |the |my )?(?:\w+ ){0,2}(?:summary|analysis|assessment|breakdown|picture)\b.{0,24}\s*$)/i;
/** A code span, which stays as it is, or a mark of bold. */
const BOLD = /(`[^`\n]+`)|(?<![\w/*])\*\*(?=[^\s/.*])|(?<=[^\s/*])\*\*(?![\w/*])/g;

/** Marks of Markdown that take room and tell an agent nothing. */
export function undecorated({ kind, text }: Passage): string {
  if (kind === 'code') return text;
  const plain = text.replace(BOLD, '$1');
  if (kind === 'table')
    return plain
      .replace(/^[ |:]*-[ |:-]*$/m, (rule) => rule.replace(/[ :-]+/g, '-'))
      .replace(/ {2,}/g, ' ');
  return kind === 'heading' ? asLeadIn(plain.replace(/^#+ /, '')) : plain;
}

function asLeadIn(title: string): string {
  const words = title.trimEnd();
  return /[.:?!。：？！]$|: |：/.test(words) ? title : `${words}:${title.slice(words.length)}`;
}

function withoutSmallTalk(passages: Passage[]): Passage[] {
  const kept: Passage[] = [];
  for (const [index, one] of passages.entries()) {
    const last = kept.at(-1);
    const isHeld = last && isBetweenSentences(one, passages[index + 1]);
    if (index > 3 || passages.length < 4 || isHeld || !SMALL_TALK.test(one.text)) kept.push(one);
    // The sentence may have ended a paragraph.
    else if (last && !one.opens)
      last.text = last.text.trimEnd() + one.text.slice(one.text.trimEnd().length);
  }
  return kept;
}

const isBlock = ({ kind }: Passage): boolean => kind === 'code' || kind === 'table';

const isInList = ({ kind, opens, under }: Passage): boolean =>
  kind === 'item' || (!opens && under?.kind === 'item');

/** What stands between two kept passages. `spacing` is what followed the first, and `gap` marks a cut. */
function between(before: Passage, after: Passage, spacing: string, gap: string): string {
  if (before.kind === 'table' && after.under?.kind === 'table')
    return gap ? `\n| ${gap} |\n` : '\n';
  if (isBlock(before)) return gap ? `\n\n${gap}${after.kind === 'prose' ? ' ' : '\n'}` : '\n\n';
  const mark = gap && ` ${gap}`;
  const isSameLine = !after.opens && (after.under === before || after.under === before.under);
  if (isSameLine) return gap ? `${mark} ` : spacing;
  if (after.kind === 'item' || isBlock(after)) return `${mark}\n`;
  if (isInList(before)) return mark + (gap ? '\n\n' : spacing);
  const isTitled = after.kind === 'heading' || before.kind === 'heading' || endsInColon(before);
  return gap && !isTitled ? `${mark} ` : `${mark}\n`;
}

/** A list that has lost this many items says so, or its start would be taken for nearly all of it. */
const LEAST_COUNTED = 3;

/** "[… +10]" for each item from which on its list is left out. */
function countedGaps(passages: Passage[], kept: Map<Passage, string>): Map<Passage, string> {
  const gaps = new Map<Passage, string>();
  for (const list of new Set(passages.map((one) => one.list))) {
    const end = (list?.findLastIndex((item) => kept.has(item)) ?? -1) + 1;
    const missing = (end && list?.slice(end)) || [];
    if (missing[0] && missing.length >= LEAST_COUNTED)
      gaps.set(missing[0], `[… +${missing.length}]`);
  }
  return gaps;
}

/**
 * An agent's text, with fewer empty lines. Sentences run on across a gap, as in any shortened
 * quotation, where a paragraph for each would read as scraps.
 */
export function joinedTightly(passages: Passage[], kept: Map<Passage, string>): string {
  let result = '';
  const counts = countedGaps(passages, kept);
  let [spacing, gap] = ['', ''];
  let before: Passage | undefined;
  for (const passage of passages) {
    const text = kept.get(passage);
    if (!text?.trim()) {
      if (text === undefined && !result.endsWith(GAP)) gap = counts.get(passage) ?? (gap || GAP);
      continue;
    }
    if (before) result += between(before, passage, spacing, gap);
    else if (gap) result = gap + (passage.kind === 'item' || isBlock(passage) ? '\n' : ' ');
    const words = text.trimEnd();
    result += result.endsWith(' ') ? words.trimStart() : words;
    [before, spacing, gap] = [passage, text.slice(words.length), ''];
  }
  if (gap) result += (before && isBlock(before) ? '\n\n' : ' ') + gap;
  return result.replace(/\n\s*\n\s*\n/g, '\n\n').trim();
}

export const agentPassages = (text: string): Passage[] =>
  withoutSmallTalk(
    passagesOf(
      endsOf(text).replace(FILE_LINK, '$1').replace(ISSUE_LINK, '$1').replace(ASIDE, ''),
      false,
    ),
  );
