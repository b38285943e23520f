/** Reads Markdown prose as plain sentences, from which labels and outcome lines are chosen. */

import { baseName } from './format';
import { oneLine, shorten } from './shorten';

export interface Line {
  kind: 'prose' | 'item' | 'heading';
  /** Without Markdown's marks. */
  text: string;
}

const LONGEST_LINE = 700;
const FENCE = /^\s*(?:```|~~~)/;
/** Claude Code's explanatory style sets asides between two drawn lines, the first with a title. */
const ASIDE_EDGE = /^`?(?:★ \w+ )?─{20,}`?\s*$/;
const NO_PROSE = /^\s*(?:\||<\/?\w[^<>]*>\s*$|[-*_=]{3,}\s*$|$)/;
const ITEM = /^\s*(?:[-*+•]|\d{1,2}[.)])\s+(?:\[[ x]\] )?/;
const HEADING = /^#{1,6} |^\*\*[^*]{1,80}\*\*:?\s*$/;
const MARKUP = /^[#>]+ |\*\*|`|\[([^[\]\n]+)\]\([^()\s]+\)/g;
const EMPHASIS = /(?<![\w*])\*(\w[^*]{0,60})\*(?![\w*])/g;
const PICTURE = /(?:\p{Emoji_Presentation}\uFE0F?|\p{Extended_Pictographic}\uFE0F)\u200D?/gu;
const ADDRESS = /https?:\/\/[^\s)>]{0,500}[\w/]/g;
const QUOTED_PATH = /(['"])(?:\/|~\/|[A-Z]:\\)[^'"\n]{20,400}\1/g;
const LONG_PATH =
  /(?<![^\s(])(?:@|\/|~\/|[A-Z]:\\)?(?:[\w.@-]{1,80}[\\/]){2,20}[\w.-]{1,80}\.\w{1,8}\b/g;

/** A pull request or issue goes by its number, and any other long address by its host. */
function shortAddress(address: string): string {
  const number = /\/(?:pull|issues|merge_requests)\/(\d+)/.exec(address)?.[1];
  if (number) return `#${number}`;
  const rest = address.replace(/^https?:\/\//, '');
  return rest.length > 40 ? `${rest.split('/', 1)[0]}/…` : address;
}

/** Addresses and paths cut down to the part that a reader needs. */
export function withShortNames(text: string): string {
  if (!/[\\/]/.test(text)) return text;
  return text
    .replace(ADDRESS, shortAddress)
    .replace(/(#\d+):? \1\b/, '$1')
    .replace(QUOTED_PATH, (path) => baseName(path.slice(1, -1)))
    .replace(LONG_PATH, baseName);
}

function plain(line: string): string {
  const words = line.slice(0, LONGEST_LINE).replace(MARKUP, '$1').replace(EMPHASIS, '$1');
  return oneLine(withShortNames(words.replace(PICTURE, '')), LONGEST_LINE);
}

/** The lines of a text that are prose. Code blocks, asides, tables and rules are left out. */
export function proseLines(markdown: string, most = Infinity): Line[] {
  const lines: Line[] = [];
  let isFenced = false;
  let isAside = false;
  for (const line of markdown.split('\n')) {
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (ASIDE_EDGE.test(line)) isAside = line.includes('★');
    else if (!isFenced && !isAside && !NO_PROSE.test(line)) {
      const kind = ITEM.test(line) ? 'item' : HEADING.test(line) ? 'heading' : 'prose';
      const text = plain(line.replace(ITEM, ''));
      if (text && lines.push({ kind, text }) >= most) break;
    }
  }
  return lines;
}

const SENTENCE_END = /[.!?](?:["”)](?! [a-z]))? (?<!(?:\b(?:e\.g|i\.e|vs|etc)| )\. )|[。！？]|$/g;

/** Where the bracket opens that a text leaves open, or -1. */
function openBracketIn(text: string): number {
  const open: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/[()]/g))
    if (mark === '(') open.push(index);
    else open.pop();
  return open[0] ?? -1;
}

const isInBrackets = (line: string, start: number, end: number): boolean =>
  line.includes(')', end) && openBracketIn(line.slice(start, end)) >= 0;

export function sentencesOf(line: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of line.matchAll(SENTENCE_END)) {
    const end = index + mark.length;
    // A full stop inside brackets that close later ends no sentence.
    if (mark && isInBrackets(line, start, end)) continue;
    const sentence = line.slice(start, (start = end)).trim();
    if (sentence) sentences.push(sentence);
  }
  return sentences;
}

const WIDE = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;

/** About how many words a text has. Japanese and Chinese put no spaces between them. */
export const wordCount = (text: string): number =>
  Math.max(text.split(' ').length, (text.match(WIDE)?.length ?? 0) / 2.5);

const BREAKS = [/[.!?](?= )(?<!\b(?:e\.g|i\.e|vs)\.)|[。！？]/g, /;| [—–-] |: /g, /,(?= )|、| \(/g];

/** Without the small words that a cut leaves hanging, as in "Add the banner and". */
export const withoutLooseEnd = (words: string): string =>
  words.replace(/(?:,? (?:and|or|but|the|an?|to|of|with|for|as|by|from|that)){1,3}$/, '');

function cutAtBreak(text: string, limit: number): string {
  const start = text.slice(0, limit);
  for (const [rank, pattern] of BREAKS.entries()) {
    const end = [...start.matchAll(pattern)].at(-1)?.index ?? 0;
    if (end < limit * 0.4) continue;
    return rank === 0
      ? start.slice(0, end + 1)
      : `${start.slice(0, end)}${rank === 2 || start[end] === ':' ? '…' : ''}`;
  }
  const space = start.lastIndexOf(' ');
  return space > limit / 2 ? `${withoutLooseEnd(start.slice(0, space))}…` : shorten(text, limit);
}

/** The number of a list's item whose words were cut off, as in "1. Add it 2. Test it 3.". */
const LOOSE_NUMBER = /(?:(?<=(?:^| )\d{1,2}[.)]? .*\S)[,;:]? [2-9]|: 1)[.)]…?$/;

/**
 * A text that fits. It ends with a sentence or clause where it can, and otherwise with a word, but
 * never inside brackets or on the number of a list's next item.
 */
export function fitted(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const cut = cutAtBreak(text, limit).replace(LOOSE_NUMBER, '…').replace(/\.…$/, '.');
  const open = openBracketIn(cut);
  if (open < 0) return cut;
  if (open >= limit * 0.4)
    return cut
      .slice(0, open)
      .trimEnd()
      .replace(/(?<![.!?])$/, '…');
  return `${cutAtBreak(text, limit - 2).replace(/[.…]$/, '')}…)`;
}

/** Only a plain word gets a capital: `setTheme` and `main.ts` keep their spelling. */
export const capitalized = (text: string): string =>
  text.replace(/^[a-z](?=[a-z'’]*(?:,? |$))/, (letter) => letter.toUpperCase());

/** With a full stop, unless it has a closing mark already. One that leads to a list trails off. */
export const asSentence = (text: string): string =>
  /[.!?。！？…]["”)]?$/.test(text)
    ? text
    : text.replace(/[:：]$/, '…').replace(/[,;]$|(?<![…,;])$/, '.');
