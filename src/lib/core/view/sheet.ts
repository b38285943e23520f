import type { MarkedNode } from '../annotations/apply';
import type { RunLine } from './run-lines';
import { withoutCutWord } from '../text/shorten';
import { badgesOf, type Badge } from './badges';
import { glyphOf, isHeadline, tintOf, type Glyph, type Tint } from './look';
import type { Row } from './project';

/** All of a node that print and pictures show. The user's notes are private, and not among it. */
export interface Caption {
  depth: number;
  number?: string;
  label: string;
  facts: Badge[];
  glyph?: Glyph;
  tint: Tint;
  headline: boolean;
  aside: boolean;
  star: boolean;
  /** Run: what kind of line it is. */
  lead?: string;
  /** Run: its status and duration. */
  columns?: string[];
}

/** A view on its way to other people. */
export interface Sheet {
  title: string;
  about: string[];
  captions: Caption[];
}

const lookOf = (node: MarkedNode): Omit<Caption, 'depth' | 'facts'> => ({
  number: node.number,
  label: node.label,
  glyph: glyphOf(node),
  tint: tintOf(node),
  headline: isHeadline(node),
  aside: !!node.aside,
  star: !!(node.mark?.star ?? node.starred),
});

export const captionOf = (row: Row): Caption => ({
  ...lookOf(row.node),
  depth: row.depth,
  facts: badgesOf(row),
});

export function runCaption({
  node,
  row,
  depth,
  title,
  text,
  note,
  status,
  duration,
}: RunLine): Caption {
  const look = row
    ? lookOf(node)
    : { label: text, tint: 'plain' as const, headline: false, aside: false, star: false };
  return {
    ...look,
    depth,
    lead: title,
    facts: note ? [{ text: note }] : [],
    columns: [status ?? '', duration ?? ''],
  };
}

function mapTexts({ title, about, captions }: Sheet, change: (text: string) => string): Sheet {
  return {
    title: change(title),
    about: about.map(change),
    captions: captions.map((caption) => ({
      ...caption,
      label: change(caption.label),
      lead: caption.lead && change(caption.lead),
      facts: caption.facts.map((fact) => ({ ...fact, text: change(fact.text) })),
    })),
  };
}

/**
 * The texts to mask, each once, and the way to put the masked ones in their places. The folder is
 * among them because its path tells the account name that the other texts must lose.
 */
export function textsToMask(
  sheet: Sheet,
  folder = '',
): { texts: string[]; fill: (masked: string[]) => Sheet } {
  const places = new Map([[folder, 0]]);
  mapTexts(sheet, (text) => {
    if (!places.has(text)) places.set(text, places.size);
    return text;
  });
  return {
    texts: [...places.keys()],
    fill: (masked) =>
      mapTexts(sheet, (text) => withoutCutWord(masked[places.get(text) ?? -1] ?? '')),
  };
}
