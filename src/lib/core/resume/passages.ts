/** Splits a message into the smallest parts that still make sense when their neighbours go. */

import { looksPasted } from '../text/request-words';

export interface Passage {
  /** With the white space after it, so that joining all passages gives the text again. */
  text: string;
  /** An `item` is a list item's first sentence. `pasted` is output or a file inside a message. */
  kind: 'prose' | 'item' | 'heading' | 'table' | 'code' | 'pasted';
  /** The heading, the line before a list, or the item that it stands under. */
  under?: Passage;
  /** It is the first sentence of its line. */
  opens?: true;
  /** The heading of its part of the text. */
  title?: string;
  /** The first sentences of all the items of its list. */
  list?: Passage[];
}

const FENCE = /^\s*(?:```|~~~)/;
const ITEM = /^\s*(?:[-*•]|(?:\*\*)?\d{1,2}[.)]|[a-h]\))\s+\S/;
const RULER = /^\s*[-*_]{3,}\s*$/;
const HEADING = /^#{1,6} |^\*\*[^*]{1,80}\*\*:?\s*$|^\d{1,2}\. \**[A-Z][\w ]{3,40}\**:\**\s*$/;
const SENTENCE_END = /(?<=[^\d\s][.!?]["”)]? )(?<!\b(?:e\.g|i\.e|vs|etc)\. )|(?<=[。！？])(?!\n)/;
/** Frames and padding from a terminal, escaped JSON, and lines of code. */
const FROM_SCREEN = /[─━│┃]{2}|\S {6,}(?:\S|$)|\\n.*\\n|":["{[].*":|[;{}]$|^\s*[\^~]+\s*$/;

const isOutput = (line: string): boolean =>
  !ITEM.test(line) &&
  !/^#{2,6} /.test(line) &&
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

/** Output comes in runs, so plain lines between two of its lines in one paragraph belong to it. */
function pastedLines(lines: string[]): boolean[] {
  const pasted: boolean[] = [];
  let last = -1;
  let isInList = false;
  lines.forEach((line, index) => {
    if (!line.trim()) last = -1;
    else if (!/^\s/.test(line)) isInList = ITEM.test(line);
    const isIndentedItem = isInList && /^\s/.test(line);
    pasted.push(
      !isIndentedItem && (isOutput(line.replace(/\r?\n$/, '')) || isRepeated(lines, index)),
    );
    if (!pasted[index]) return;
    if (last >= 0) pasted.fill(true, last, index);
    last = index;
  });
  return pasted;
}

type Block = Pick<Passage, 'text' | 'kind'>;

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
    if (last && (wasFenced || goesOn || !line.trim())) last.text += line;
    else blocks.push({ text: line, kind });
  });
  return blocks;
}

export const endsInColon = ({ text }: Passage): boolean => /[:：][\s*]*$/.test(text.slice(-8));

export function passagesOf(text: string, isUsers: boolean): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage | undefined;
  let list: { items: Passage[]; under?: Passage } | undefined;
  for (const { text: block, kind } of blocksOf(text, isUsers)) {
    const before = passages.at(-1);
    // Items with a bold number have paragraphs of their own between them.
    const isBold = list?.items[0]?.text.startsWith('**');
    if (kind === 'heading' || (kind === 'prose' && /^\S/.test(block) && !isBold)) list = undefined;
    const opener = before && endsInColon(before) ? before : heading;
    const [first = block, ...rest] =
      kind === 'prose' || kind === 'item' ? block.split(SENTENCE_END) : [block];
    const passage: Passage = { text: first, kind, opens: true, title: heading?.text };
    if (kind === 'heading') heading = passage;
    else if (kind === 'item') {
      list ??= { items: [], under: opener };
      list.items.push(passage);
      Object.assign(passage, { list: list.items, under: list.under });
    } else
      passage.under =
        (isBold ? undefined : list?.items.at(-1)) ?? (kind === 'prose' ? heading : opener);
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
  return passages;
}
