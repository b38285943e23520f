/** Splits a message into the smallest parts that still make sense when their neighbours go. */

import { clip, GAP } from '../text/excerpt';
import { looksPasted } from '../text/request-words';
import { estimateTokens } from '../text/tokens';
import { isRule } from './cues';

export interface Passage {
  /** With the white space after it, so that joining all passages gives the text again. */
  text: string;
  /** An `item` is a list item's first sentence. `pasted` is output or a file inside a message. */
  kind: 'prose' | 'item' | 'heading' | 'table' | 'code' | 'pasted';
  /** The heading, the line before a list, or the item that it stands under. */
  under?: Passage;
  /** It is the first sentence of its line. */
  opens?: true;
  /** It is in the text's last line, and that is prose of a length that people type. */
  closes?: true;
  /** The heading of its part of the text. */
  title?: string;
  /** The first sentences of all the items of its list, or of an agent's list at its level. */
  list?: Passage[];
}

const FENCE = /^\s*(?:```|~~~)/;
const ITEM = /^\s*(?:[-*•]|(?:\*\*)?\d{1,2}[.)]|[a-h]\))\s+\S/;
const RULER = /^\s*[-*_=]{3,}\s*$/;
/** A few words right above a list, such as a file's path, say what its items are about. */
const LABEL = /^\S.{0,58}[^.!?\s] *\r?\n$/;
const HEADING =
  /^ {0,3}#{1,6} |^\*\*[^*]{1,80}\*\*:?\s*$|^\d{1,2}\. \**[A-Z][\w ]{3,40}\**:\**\s*$|^[A-Z]{2,}(?: [A-Z]{2,}){1,3}\s*$/;
const SENTENCE_END =
  /(?<=[^\d\s][.!?]["”)]? )(?<!(?:\b(?:e\.g|i\.e|vs|etc|Dr|Mrs?)|^\W*[A-Ha-h]|\.\.)\. )|(?<=\D[。！？](?:\*\*)?)(?![\n*])/;
/** Frames and padding from a terminal, escaped JSON, and lines of code. */
const FROM_SCREEN =
  /[─━│┃]{2}|\S {6,}(?:\S|$)|\\n.*\\n|":["{[].*":|[;{}]$|^\s*[[\]],?$|^\s*[\^~]+\s*$/;

/** An item's bold title of three words or more, which tells the item by itself. */
const ITEM_TITLE = /^\s*(?:[-*•]|\d{1,2}[.)]) \*\*[^*\s]+(?: [^*\s]+){2,20}\*\*[.:]? (?=\S)/;

/** How far in an item stands. Agents often do not indent the bullets under a numbered item. */
const depthOf = (item: string): number => item.search(/\S/) + (/^\s*[-*•] /.test(item) ? 0.5 : 0);

function sentencesIn(block: string, isUsers: boolean): string[] {
  const title = isUsers ? undefined : ITEM_TITLE.exec(block)?.[0];
  const endsThere = title && (/[.:?]\W*$/.test(title) || /^[—–(-]/.test(block.slice(title.length)));
  return endsThere
    ? [title, ...block.slice(title.length).split(SENTENCE_END)]
    : block.split(SENTENCE_END);
}

const isOutput = (line: string): boolean =>
  !ITEM.test(line) &&
  !/^ {0,3}#{2,6} /.test(line) &&
  (looksPasted(line.slice(0, 300)) || FROM_SCREEN.test(line.slice(0, 600)));

const shapeOf = (line = ''): string => line.slice(0, 40).replace(/\d+/g, '0').slice(0, 20);

/** Progress reports and logs start line after line in the same way. */
const isRepeated = (lines: string[], index: number): boolean => {
  const shape = shapeOf(lines[index]);
  return (
    shape.length === 20 &&
    /\d/.test(lines[index] ?? '') &&
    !ITEM.test(shape) &&
    [-1, 1].some((by) => shapeOf(lines[index + by]) === shape)
  );
};

const TYPED = /^(?:[\p{L}'’]+,? ){8}/u;
/** Five words in a row, or as much in a script without spaces. */
const SENTENCE = /(?:\p{L}+[,.'’]?\s){4}\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]{3}/u;

/**
 * Output comes in runs, so plain lines between two of its lines belong to it. Only a new paragraph
 * with a sentence, a rule or a list ends the run.
 */
function pastedLines(lines: string[]): boolean[] {
  const pasted: boolean[] = [];
  let last = -1;
  let isApart = false;
  let isInList = false;
  lines.forEach((line, index) => {
    isApart ||= !line.trim();
    if (/^\S/.test(line)) isInList = ITEM.test(line);
    const isIndentedItem = isInList && /^\s/.test(line);
    // The user may type a request and paste on the same line.
    const isTyped = !pasted[index - 1] && TYPED.test(line);
    pasted.push(
      !isIndentedItem &&
        !isTyped &&
        (isOutput(line.replace(/\r?\n$/, '')) || isRepeated(lines, index)),
    );
    if (!pasted[index]) {
      if (isApart && (isInList || isRule(line) || SENTENCE.test(line.slice(0, 300)))) last = -1;
      return;
    }
    isApart = false;
    if (last >= 0) pasted.fill(true, last, index);
    last = index;
  });
  return pasted;
}

/**
 * A terminal pads its lines with spaces, which marks them as output. Where they are sentences, the
 * user has copied a request from one, and it loses the padding.
 */
export function withoutPadding(text: string): string {
  if (!text.includes('      \n')) return text;
  const lines = text.split('\n');
  const padded = lines.filter((line) => line.endsWith('      ') && line.trim());
  const sentences = padded.filter((line) => SENTENCE.test(line.slice(0, 300)));
  const trimmed = lines.map((line) => line.trimEnd()).join('\n');
  return sentences.length * 3 > padded.length || trimmed.length < 400 ? trimmed : text;
}

const TYPED_ON = /(?<= )(?:[\p{Ll}'’]+,? ){5}/u;
/** A program's own sentences are seldom longer than this many characters. */
const LEAST_TYPED = 160;
/** Fewer characters before them, such as "TypeError: Cannot", begin the program's own sentence. */
const LEAST_PASTED = 30;

/** People type on at the end of the last line that they pasted. Their words get a paragraph of their own. */
export function withTypingApart(text: string): string {
  if (text.includes('```')) return text;
  return text.replace(/^.{180,4000}$(?=\n\n|(?![^]))/gm, (line) => {
    const at = TYPED.test(line) ? -1 : line.search(TYPED_ON);
    const typed = line.slice(at);
    const isWords = typed.replace(/[\p{L} ,.'’]/gu, '').length * 25 < typed.length;
    return at > LEAST_PASTED &&
      typed.length >= LEAST_TYPED &&
      isWords &&
      isOutput(line.slice(0, at))
      ? `${line.slice(0, at)}\n\n${typed}\n`
      : line;
  });
}

/** Of a text longer than this, only the two ends are read. */
const MOST_READ = 40_000;

export const endsOf = (text: string): string =>
  text.length > MOST_READ
    ? `${text.slice(0, MOST_READ * 0.75)}\n${GAP}\n${text.slice(-MOST_READ * 0.25)}`
    : text;

const TAG = String.raw`<\/?[a-z][^<>]*>`;
const MARKUP = new RegExp(`${TAG}(?:[^<>]{0,300}${TAG}){11,5000}`, 'g');

/** How Codex shows another agent's conversation to the one that reviews its requests for approval. */
const TRANSCRIPT = /^>>> TRANSCRIPT.*START$[^]*^>>> TRANSCRIPT.*END$/m;

/** HTML copied from a page and a transcript are pastes, although they hold sentences. */
export function withMarkupFenced(text: string): string {
  const rest = text.replace(TRANSCRIPT, GAP);
  if (!rest.includes('class="') || rest.includes('```')) return rest;
  return rest.replace(MARKUP, (markup) => `\n\`\`\`\n${markup.slice(0, 600)} ${GAP}\n\`\`\`\n`);
}

/**
 * A request copied from an agent's screen has a margin on nearly all lines, and would pass for output.
 * Code and settings keep theirs, because it has a meaning there.
 */
export function withoutMargin(text: string): string {
  if (!text.includes('\n  ') || text.includes('```')) return text;
  const lines = text.split('\n').filter((line) => line.trim());
  const indented = lines.filter((line) => line.startsWith('  '));
  const sentences = indented.filter((line) => SENTENCE.test(line.slice(0, 300)));
  const hasMargin = lines.length > 4 && indented.length >= lines.length * 0.8;
  return hasMargin && sentences.length * 3 > indented.length ? text.replace(/^ {2}/gm, '') : text;
}

const LONG_WORD = 25;

/** A sentence on one line, where it was wrapped at the edge of a screen. Commands keep their lines. */
export function unwrapped(passage: Passage): string {
  const { text, opens } = passage;
  const isSentence = isProse(passage) && /[.!?:]["”)]?\s*$/.test(text.slice(-8));
  if (!isSentence || !text.trimEnd().includes('\n')) return text;
  // A screen breaks all lines at about one width. A person ends one where a point ends.
  const widths = text
    .trimEnd()
    .split('\n')
    .map(({ length }) => length);
  const full = widths.slice(opens ? 0 : 1, -1);
  const widest = Math.max(...widths);
  if (full.some((width) => width < widest - LONG_WORD)) return text;
  const line = text.replace(/(?<=\S) ?\r?\n *(?=\S)/g, ' ');
  return SENTENCE.test(line.slice(0, 120)) ? line : text;
}

type Block = Pick<Passage, 'text' | 'kind'>;

/** Whether a line goes on with the sentence of the line before, as in text wrapped at 80 columns. */
const wraps = (before: string, line: string): boolean =>
  before.length > 55 &&
  before.length < 200 &&
  !/[.!?:。：][\s*"”)]*$/.test(before) &&
  (/^\s|^[a-z(`]/.test(line) || /[ ,]\r?\n$/.test(before));

/** Lines of prose one by one, and code, tables and pasted output each as one block. */
function blocksOf(text: string, findsPasted: boolean): Block[] {
  const lines = text.split(/(?<=\n)/);
  const pasted = findsPasted ? pastedLines(lines) : [];
  const blocks: Block[] = [];
  let isFenced = false;
  lines.forEach((line, index) => {
    const last = blocks.at(-1);
    const wasFenced = isFenced;
    if (!isFenced && RULER.test(line)) return;
    if (FENCE.test(line) && !/```.+```/.test(line)) isFenced = !isFenced;
    let kind: Block['kind'] = HEADING.test(line) ? 'heading' : ITEM.test(line) ? 'item' : 'prose';
    if (pasted[index]) kind = 'pasted';
    if (/^\s*\|/.test(line)) kind = 'table';
    if (isFenced) kind = 'code';
    const goesOn = kind === last?.kind && (kind === 'pasted' || kind === 'table');
    const isWrapped =
      kind === 'prose' &&
      last &&
      /prose|item/.test(last.kind) &&
      wraps(lines[index - 1] ?? '', line);
    if (last && (wasFenced || goesOn || isWrapped || !line.trim())) last.text += line;
    else blocks.push({ text: line, kind });
  });
  return blocks;
}

/** People also put their own list of wishes between fences. */
export function isFencedWords({ kind, text }: Passage): boolean {
  if (kind !== 'code' || text.length > 2000) return false;
  const lines = text.replaceAll('```', '').trim().split('\n').filter(Boolean);
  const sentences = lines.filter(
    (line) => SENTENCE.test(line) && /^[-*\d. ]{0,4}\p{Lu}/u.test(line),
  );
  return sentences.length * 2 > lines.length && !lines.some(isOutput);
}

export const isProse = ({ kind }: Passage): boolean => kind === 'prose' || kind === 'item';

/** Without such a sentence, the two beside it would read as if they had been said together. */
export const isBetweenSentences = ({ opens }: Passage, next: Passage | undefined): boolean =>
  !opens && !!next && !next.opens;

export const endsInColon = ({ text }: Passage): boolean => /[:：][\s*]*$/.test(text.slice(-8));

/** The start of a passage that is too long. Code and output keep their lines. */
export function startOf({ kind, text }: Passage, tokens: number): string {
  if (kind === 'prose' || kind === 'item' || kind === 'heading')
    return `${clip(text, tokens - 4)} `;
  const lines: string[] = [];
  let left = tokens - 8;
  for (const line of text.split('\n', 60)) {
    if (left < 12 || /^\s*(?:```|~~~)/.test(line) || !/[\p{L}\p{N}]/u.test(line)) continue;
    lines.push(clip(line, Math.min(left - 4, 60)));
    left -= estimateTokens(lines.at(-1) ?? '') + 2;
  }
  return `${[...lines, GAP].join('\n')}\n`;
}

const MOST_CLOSING = 600;

export function passagesOf(text: string, isUsers: boolean): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage | undefined;
  let list: { items: Passage[]; under?: Passage; inner?: Passage[] } | undefined;
  for (const { text: block, kind } of blocksOf(text, isUsers)) {
    const before = passages.at(-1);
    // Items with a bold number have paragraphs of their own between them.
    const isBold = list?.items[0]?.text.startsWith('**');
    if (kind === 'heading' || (kind === 'prose' && /^\S/.test(block) && !isBold)) list = undefined;
    const isLabelled = isUsers && kind === 'item' && before?.opens && LABEL.test(before.text);
    const opener = before && (isLabelled || endsInColon(before)) ? before : heading;
    const [first = block, ...rest] =
      kind === 'prose' || kind === 'item' ? sentencesIn(block, isUsers) : [block];
    const passage: Passage = { text: first, kind, opens: true, title: heading?.text };
    if (kind === 'heading') heading = passage;
    else if (kind === 'item') {
      list ??= { items: [], under: opener };
      const outer = list.items.at(-1);
      // Only the next item shows that the paragraphs before it were part of the list.
      if (isBold && outer && !isUsers)
        for (const one of passages.slice(passages.lastIndexOf(outer) + 1))
          if (one.opens && one.kind !== 'item') one.under = outer;
      // The user's list stays whole, with all its levels. An agent's can go without its details.
      const isInner = !isUsers && outer && depthOf(first) > depthOf(outer.text);
      list.inner = isInner ? (list.inner ?? []) : undefined;
      const items = list.inner ?? list.items;
      items.push(passage);
      Object.assign(passage, { list: items, under: isInner ? outer : list.under });
    } else {
      const item = list?.items.at(-1);
      // The first paragraph after a bold number is its own. Later ones may close the whole reply.
      const isInItem = !isBold || (!isUsers && item === passages.findLast(({ opens }) => opens));
      passage.under = (isInItem ? item : undefined) ?? (kind === 'prose' ? heading : opener);
    }
    passages.push(passage);
    for (const sentence of rest) {
      // The user's rules stand alone, but an agent's sentence leans on the start of its paragraph.
      const under = kind === 'item' || !isUsers ? passage : passage.under;
      const last = passages.at(-1) as Passage;
      if (sentence.trim())
        passages.push({ text: sentence, kind: 'prose', under, title: passage.title });
      else last.text += sentence;
    }
  }
  const closing = passages.slice(passages.findLastIndex(({ opens }) => opens));
  const length = closing.reduce((sum, { text }) => sum + text.length, 0);
  if (closing[0]?.kind === 'prose' && length < MOST_CLOSING)
    for (const one of closing) one.closes = true;
  return passages;
}
