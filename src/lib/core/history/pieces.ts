import { fence } from '../text/markdown';

/** About 10,000 tokens, which every agent's read tool takes in one call. */
const MOST_CHARACTERS = 40_000;

/** Markdown blocks under one heading. */
export interface Passage {
  heading: string;
  blocks: string[];
}

/** A cut would leave a quote or code block open, so each slice is fenced as the text that it is. */
function slicesOf(block: string): string[] {
  if (block.length <= MOST_CHARACTERS) return [block];
  const slices: string[] = [];
  for (let start = 0; start < block.length;) {
    const most = start + MOST_CHARACTERS;
    const lineEnd = most < block.length ? block.lastIndexOf('\n', most) : block.length;
    const end = lineEnd > start + MOST_CHARACTERS / 2 ? lineEnd : most;
    slices.push(fence(block.slice(start, end).toWellFormed()));
    start = end;
  }
  return slices;
}

/** Spreads passages over files. One that goes on in the next file has its heading there again. */
export function inPieces(passages: Passage[]): string[] {
  const pieces: string[][] = [[]];
  let size = 0;
  for (const { heading, blocks } of passages) {
    for (const [index, block] of [heading, ...blocks].filter(Boolean).flatMap(slicesOf).entries()) {
      if (size && size + block.length > MOST_CHARACTERS) {
        pieces.push(index && heading ? [`${heading} (continued)`] : []);
        size = 0;
      }
      pieces.at(-1)?.push(block);
      size += block.length + 2;
    }
  }
  return pieces.map((blocks) => blocks.join('\n\n'));
}

/** "index.md", "index-2.md" and so on. */
export const pieceName = (stem: string, index: number): string =>
  `${stem}${index ? `-${index + 1}` : ''}.md`;
