/**
 * Draws a sheet as plain elements, a piece at a time. It uses no flex boxes and no inline SVG: Chromium
 * goes over all of those again for every page, so that 10,000 turns would take half a minute.
 */

import type { RecapItem } from '$lib/core/model/recap';
import { factLine } from '$lib/core/view/badges';
import { GLYPHS, type Glyph } from '$lib/core/view/look';
import { captionsIn, type Caption, type Sheet } from '$lib/core/view/sheet';
import './pages.css';

/** Deeper lines are indented no further. */
const DEEPEST = 10;
/** Each page's layout passes the blocks before it, so lines are gathered to keep those few. */
const LINES_A_BLOCK = 200;
/** A line's parts get their widths here. Floats would need none, but put a PDF's text out of order. */
const DIGIT_MM = 2.2;
const GAP_MM = 2;
const COLUMN_MM = 19;

function element(
  tag: string,
  look: string,
  ...content: (Node | string | false | undefined)[]
): HTMLElement {
  const made = document.createElement(tag);
  if (look) made.className = look;
  for (const part of content) if (part) made.append(part);
  return made;
}

function sized(box: HTMLElement, width: string): HTMLElement {
  box.style.width = width;
  return box;
}

function imageOf(name: Glyph): string {
  const pen = `fill="${name === 'star' ? 'black' : 'none'}" stroke="black" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path ${pen} d="${GLYPHS[name]}"/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

function glyph(name: Glyph): HTMLElement {
  const made = element('span', 'glyph');
  made.style.backgroundImage = imageOf(name);
  return made;
}

function lineOf(caption: Caption): HTMLElement[] {
  const { number, label, hint, lead, columns, headline, tint, aside, body } = caption;
  const facts = factLine(caption.facts);
  const words = element(
    'div',
    'label',
    lead && element('bdi', 'lead', lead),
    caption.glyph && glyph(caption.glyph),
    caption.star && glyph('star'),
    element('bdi', headline ? 'headline' : '', label),
    hint && element('div', 'hint', element('bdi', '', hint)),
    facts && element('bdi', headline || hint ? 'facts' : 'note', facts),
  );
  const gutterWidth = number || columns ? Math.max(3, number?.length ?? 0) * DIGIT_MM + GAP_MM : 0;
  const gutter = gutterWidth > 0 && sized(element('div', 'number', number), `${gutterWidth}mm`);
  const rest =
    columns?.map((text) => sized(element('div', 'column', text), `${COLUMN_MM}mm`)) ?? [];
  sized(words, `calc(100% - ${gutterWidth + rest.length * COLUMN_MM}mm)`);
  const look = ['line', tint, headline && 'spaced', aside && 'aside'].filter(Boolean).join(' ');
  const drawn = [element('div', look, gutter, words, ...rest)];
  if (body?.length) drawn.push(element('pre', 'detail', body.join('\n')));
  for (const each of drawn) each.style.marginLeft = `${Math.min(caption.depth - 1, DEEPEST) * 5}mm`;
  return drawn;
}

const recapItem = ({ ref, text, at }: RecapItem): HTMLElement =>
  element(
    'div',
    '',
    ref && element('code', '', `${ref} `),
    element('bdi', '', text),
    at && element('span', 'note', `(${at})`),
  );

/** Fills `pages`, and yields after each piece so that the caller can let the page breathe. */
export function* drawSheet(
  { title, about, recap = [], pieces }: Sheet,
  pages: HTMLElement,
): Generator<void> {
  const facts = about.flatMap((fact, index) => [index > 0 && ' · ', element('bdi', '', fact)]);
  pages.append(element('h1', '', title), element('p', 'about', ...facts));
  const summary = recap.flatMap(({ title, items }) => [
    element('dt', '', title),
    element('dd', '', ...items.map(recapItem)),
  ]);
  if (summary.length) pages.append(element('dl', '', ...summary));
  let block = pages.appendChild(element('div', ''));
  for (const piece of pieces) {
    for (const caption of captionsIn(piece)) {
      // A chapter starts a block of its own, which the Map keeps on one page where it fits.
      if (caption.tint === 'chapter' || block.childElementCount >= LINES_A_BLOCK)
        block = pages.appendChild(element('div', caption.tint === 'chapter' ? 'together' : ''));
      block.append(...lineOf(caption));
    }
    yield;
  }
}
