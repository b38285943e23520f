import { CARD_PADDING, LINE_HEIGHTS } from './card';
import type { Rect } from './geometry';
import type { Box, Edge, Scene } from './scene';
import { factLine, separator, type Badge } from '../view/badges';
import { GLYPHS, type Glyph, type Tint } from '../view/look';
import { captionsIn, type Caption, type Sheet } from '../view/sheet';

/** The width of a text in a CSS font. */
export type Measure = (text: string, font: string) => number;

const FAMILY = 'Inter, system-ui, sans-serif';
const MARGIN = 24;
const HEADING = 60;
const LEAST_WIDTH = 640;
const PADDING = 10;
const GLYPH_ROOM = 18;
const INK = { text: '#1c211d', muted: '#5b645d', line: '#b4bab0' };
const TONES: Record<string, string> = { good: '#1f6b47', bad: '#b3261e' };

/** A picture is always light, and stands without the page's style sheet. */
const TINTS: Record<Tint, [fill: string, stroke: string]> = {
  plain: ['#ffffff', '#c8cdc2'],
  chapter: ['#e8f1ea', '#bfd6c6'],
  agent: ['#f0f0fb', '#c9c8ec'],
  decision: ['#fff7e3', '#e8cd8a'],
  quiet: ['#edefe9', '#c8cdc2'],
  own: ['#ffffff', '#1f6b47'],
};

/** XML has no way to write these, and direction marks would reorder the text around them. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu;

const escape = (text: string): string =>
  text.replace(UNWRITABLE, ' ').replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** As much of a text's start as passes `fits`. */
function fitting(text: string, fits: (start: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text];
  let [low, high] = [0, letters.length];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (fits(letters.slice(0, middle).join(''))) low = middle;
    else high = middle - 1;
  }
  return letters.slice(0, low).join('');
}

class Pen {
  constructor(
    private readonly measure: Measure,
    private readonly size: number,
    private readonly weight = 400,
    private readonly ink = INK.text,
  ) {}

  width(text: string): number {
    return this.measure(text, `${this.weight} ${this.size}px ${FAMILY}`);
  }

  /** Writes up to two lines, broken at a space where there is one near the end of the first. */
  writeLines(text: string, lines: number, x: number, y: number, room: number): string {
    if (lines < 2) return lines ? this.write(text, x, y, room) : '';
    const start = fitting(text, (part) => this.width(part) <= room);
    const space = start.lastIndexOf(' ');
    const first = start !== text && space > start.length / 2 ? start.slice(0, space) : start;
    const second = text.slice(first.length).trim();
    return this.write(first, x, y, room) + this.write(second, x, y + this.size + 5, room);
  }

  write(text: string, x: number, y: number, room: number): string {
    const shown =
      this.width(text) <= room
        ? text
        : `${fitting(text, (part) => this.width(`${part}…`) <= room)}…`;
    return (
      text &&
      `<text x="${x}" y="${y}" font-size="${this.size}" font-weight="${this.weight}" fill="${this.ink}">${escape(shown)}</text>`
    );
  }

  /** As many facts as fit, each in the colour of its tone. */
  writeFacts(facts: Badge[], x: number, y: number, room: number): string {
    let line = '';
    let spans = '';
    for (const [index, fact] of facts.entries()) {
      const before = separator(fact, index);
      const fits = (part: string): boolean => this.width(line + before + part) <= room;
      const isCut = !fits(fact.text);
      const text = isCut ? `${fitting(fact.text, (part) => fits(`${part}…`))}…` : fact.text;
      if (text === '…') break;
      spans += `${before}<tspan fill="${TONES[fact.tone ?? ''] ?? this.ink}">${escape(text)}</tspan>`;
      line += before + text;
      if (isCut) break;
    }
    return (
      spans && `<text x="${x}" y="${y}" font-size="${this.size}" fill="${this.ink}">${spans}</text>`
    );
  }
}

const rectangle = ({ x, y, width, height }: Rect, { tint, aside }: Caption): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="8" fill="${TINTS[tint][0]}" stroke="${TINTS[tint][1]}"${aside ? ' stroke-dasharray="4 3"' : ''}/>`;

function drawCard(box: Box, caption: Caption, measure: Measure): string {
  const { number = '', label, hint = '', facts, glyph, star, aside, headline } = caption;
  const pen = new Pen(measure, 13, headline ? 600 : 400, aside ? INK.muted : INK.text);
  const numberPen = new Pen(measure, 13, 400, INK.muted);
  const smallPen = new Pen(measure, 11.5, 400, INK.muted);
  const glyphs = [glyph, star && 'star'].filter((name): name is Glyph => !!name);
  const [left, right] = [box.x + PADDING, box.x + box.width - PADDING];
  const numberAt = left + glyphs.length * GLYPH_ROOM;
  const labelAt = numberAt + (number ? Math.ceil(numberPen.width(number)) + 6 : 0);
  const labelBase = box.y + CARD_PADDING + 14;
  const hintBase = labelBase + box.labelLines * LINE_HEIGHTS.label - 1;
  const marksBase = hintBase + box.hintLines * LINE_HEIGHTS.hint + 2;
  // A slim card has its marks after the label, on the same line.
  const marksWidth =
    box.form === 'slim' ? Math.min(smallPen.width(factLine(facts)) + 1, box.width / 3) : 0;
  return [
    box.frame ? '' : rectangle(box, caption),
    ...glyphs.map(
      (name, index) =>
        `<path transform="translate(${left + index * GLYPH_ROOM} ${labelBase - 12}) scale(.875)" d="${GLYPHS[name]}" stroke="${INK.muted}" stroke-width="1.5" stroke-linecap="round"/>`,
    ),
    numberPen.write(number, numberAt, labelBase, Infinity),
    pen.writeLines(label, box.labelLines, labelAt, labelBase, right - labelAt - marksWidth),
    smallPen.writeLines(hint, box.hintLines, left, hintBase, right - left),
    marksWidth
      ? smallPen.writeFacts(facts, right - marksWidth, labelBase, marksWidth)
      : smallPen.writeFacts(box.hasBadges ? facts : [], left, marksBase, right - left),
  ].join('');
}

const EDGES: Record<Edge['kind'], string> = {
  trunk: `stroke="${TINTS.own[1]}" stroke-width="2"`,
  side: `stroke="${INK.line}"`,
  aside: `stroke="${INK.line}" stroke-dasharray="4 4"`,
};

const roomFor = ({ width }: Scene): number => Math.max(width, LEAST_WIDTH);

export const sizeOfPicture = (scene: Scene): { width: number; height: number } => ({
  width: roomFor(scene) + 2 * MARGIN,
  height: scene.height + HEADING + 2 * MARGIN,
});

/**
 * The Map as an SVG file, a line at a time. All its text comes from the sheet, which has a caption
 * for each box.
 */
export function* drawPicture(
  scene: Scene,
  { title, about, pieces }: Sheet,
  measure: Measure,
): Generator<string> {
  const [{ width, height }, room] = [sizeOfPicture(scene), roomFor(scene)];
  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FAMILY}">`;
  yield `<title>${escape(title)}</title>`;
  yield '<rect width="100%" height="100%" fill="#f7f8f4"/>';
  yield new Pen(measure, 18, 600).write(title, MARGIN, MARGIN + 16, room);
  yield new Pen(measure, 12, 400, INK.muted).write(about.join(' · '), MARGIN, MARGIN + 38, room);
  yield `<g transform="translate(${MARGIN} ${MARGIN + HEADING})" fill="none">`;
  const captions = new Map<string | undefined, Caption>();
  for (const piece of pieces) {
    for (const caption of captionsIn(piece)) captions.set(caption.id, caption);
    yield '';
  }
  for (const { frame, row } of scene.boxes) {
    const caption = captions.get(row.node.id);
    if (frame && caption) yield rectangle(frame, caption);
  }
  for (const { path, kind } of scene.edges) yield `<path d="${path}" ${EDGES[kind]}/>`;
  for (const box of scene.boxes) {
    const caption = captions.get(box.row.node.id);
    if (caption) yield drawCard(box, caption, measure);
  }
  yield '</g></svg>';
}
