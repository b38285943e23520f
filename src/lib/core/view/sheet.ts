import type { MarkedNode } from '../annotations/apply';
import { titleOf, type Outgoing } from '../outgoing/outgoing';
import { aboutSheet } from './about';
import { printable } from '../text/markdown';
import type { RunLine } from './run-lines';
import { projectionOf, rowsOnShow, runOnShow, type OnShow } from './on-show';
import { rowsToPrint } from './print';
import { recapSections, type RecapSection } from './recap';
import { marksOf, type Badge } from './badges';
import { glyphOf, isHeadline, tintOf, type Glyph, type Tint } from './look';
import type { Row } from './project';

/** All of a node that print and pictures show. The user's notes are private, and not among it. */
export interface Caption {
  /** The node's id, on a line that is a node. */
  id?: string;
  depth: number;
  number?: string;
  label: string;
  /** The outcome line. Run has it among its facts. */
  hint?: string;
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
  /** Run with Detail: a call's arguments and output. */
  body?: string[];
}

declare const brand: unique symbol;

/** A view on its way to other people. The page draws print and pictures from nothing else. */
export interface Sheet {
  readonly [brand]: true;
  title: string;
  about: string[];
  /** The summary, which heads print. */
  recap?: RecapSection[];
  /** Lists of captions as JSON, which the page can parse a few at a time. */
  pieces: string[];
}

const CAPTIONS_A_PIECE = 100;

export const captionsIn = (piece: string): Caption[] => JSON.parse(piece) as Caption[];

const lookOf = (node: MarkedNode): Omit<Caption, 'depth' | 'facts'> => ({
  id: node.id,
  number: node.number,
  label: node.label,
  glyph: glyphOf(node),
  tint: tintOf(node),
  headline: isHeadline(node),
  aside: !!node.aside,
  star: !!(node.mark?.star ?? node.starred),
});

const captionOf = (row: Row): Caption => ({
  ...lookOf(row.node),
  depth: row.depth,
  hint: row.node.hint,
  facts: marksOf(row),
});

function runCaption({
  node,
  row,
  depth,
  title,
  text,
  note,
  status,
  duration,
  body,
}: RunLine & { body?: string[] }): Caption {
  const look = row
    ? lookOf(node)
    : { label: text, tint: 'plain' as const, headline: false, aside: false, star: false };
  return {
    ...look,
    depth,
    body: body?.map(printable),
    lead: title,
    facts: note ? [{ text: note }] : [],
    columns: [status ?? '', duration ?? ''],
  };
}

function sheetOf(out: Outgoing<'others'>, onShow: OnShow, captions: Caption[]): Sheet {
  const { filters, subagents } = onShow;
  const about = aboutSheet(
    out.session.summary,
    { ...filters, text: out.mask(filters.text) },
    subagents,
  );
  const pieces: string[] = [];
  for (let at = 0; at < captions.length; at += CAPTIONS_A_PIECE)
    pieces.push(JSON.stringify(captions.slice(at, at + CAPTIONS_A_PIECE)));
  return { title: titleOf(out), about, pieces } as Sheet;
}

/** All that is unfolded, on screen or not. */
export const pictureSheet = (out: Outgoing<'others'>, onShow: OnShow): Sheet =>
  sheetOf(out, onShow, rowsOnShow(out, onShow).map(captionOf));

/** Up to this size, about fifty pages, Run prints every turn's run. Past it, those that are unfolded. */
const MOST_NODES_IN_FULL = 1500;

export async function printSheet(out: Outgoing<'others'>, onShow: OnShow): Promise<Sheet> {
  const { view, matches, filters } = onShow;
  const inFull =
    view === 'run' && !matches && !filters.promptsOnly && out.nodes.length <= MOST_NODES_IN_FULL;
  const { project, isOpen } = projectionOf(out, onShow);
  const opens = (node: MarkedNode): boolean =>
    isOpen(node) || (inFull && (node.kind === 'turn' || node.kind === 'phase'));
  const rows = rowsToPrint(project, opens, matches).slice(1);
  const captions =
    view === 'run' ? (await runOnShow(out, rows, onShow)).map(runCaption) : rows.map(captionOf);
  return { ...sheetOf(out, onShow, captions), recap: recapSections(out) };
}
