import type { Choice } from '../../model/events';
import { oneLine } from '../../text/shorten';

export interface Line {
  text: string;
  /** Inside a code fence, or one of its rails. */
  code: boolean;
}

export interface Item {
  /** "Option A" is `named`, "A)" `letter`, "1." `number`. */
  style: 'named' | 'letter' | 'number' | 'bullet';
  /** Its place by its own marker, from 0. Bullets have none. */
  index?: number;
  indent: number;
  /** A heading or bold line, so the paragraphs below belong to it. */
  titled: boolean;
  head: string;
}

export interface List {
  style: Item['style'];
  items: { head: string; body: string[]; line: number }[];
  /** The lines of its first item, and past its last. */
  start: number;
  end: number;
}

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const DECORATION = /^(#{1,6} +)?(?:[-*] +(?=\*\*))?(\*\*|__)?/;
const NAMED =
  /^(?:option|approach|alternative|choice|path|solution|옵션|방안|방법|선택지|オプション|選択肢|案|方案|选项|選項) ?([a-h1-9一二三四五])(?![a-z\d])[).:：、]?/i;
const MARKED =
  /^[(（]?([a-hA-H]|\d{1,2})(?:[.):](?=[\s*])|(?<=[A-H]) [—–](?= )|[、）．：]|[案안][.:：]?)/;
const LETTERED_ROW = /^\| {0,8}\*{0,2}([A-H])\*{0,2} {0,8}\|(.+)/;
const OPTIONS_HEADER =
  /^\|[ *]{0,8}(?:op(?:tion|ción|ção|zione)|choice|옵션|선택지|オプション|選択肢|选项|選項|方案|вариант)/i;
const BULLET = /^[-*+•・] +/;
const HEADING = /^#{1,6} /;
const RULE = /^\s*(?:-{3,}|\*{3,}|_{3,})\s*$/;

export const isBlank = (line: Line | undefined): boolean =>
  !line || (!line.code && (!line.text.trim() || RULE.test(line.text)));

export const withoutEmphasis = (text: string): string =>
  text.replace(/\*\*|^\s*#{1,6} +|(?<= )\*([a-z][a-z ]{0,30})\*(?=[ ,.?])/g, '$1').trim();

export function toLines(text: string): Line[] {
  let open = '';
  return text.split(/\r?\n/).map((line) => {
    const rail = FENCE.exec(line.slice(0, 200))?.[1];
    const code = Boolean(open || rail);
    if (rail) open = !open ? rail : rail.startsWith(open) ? '' : open;
    return { text: line, code };
  });
}

/** The place that "2", "B" or "二" names, from 0. */
export function markerIndex(marker: string): number {
  if (/\d/.test(marker)) return Number(marker) - 1;
  return Math.max('abcdefgh'.indexOf(marker.toLowerCase()), '一二三四五'.indexOf(marker));
}

export function toItem({ text, code }: Line): Item | undefined {
  if (code) return undefined;
  const line = text.trimStart();
  const indent = text.length - line.length;
  const [decoration = '', heading, bold] = DECORATION.exec(line) ?? [];
  const rest = line.slice(decoration.length);
  const named = NAMED.exec(rest.replace(BULLET, ''));
  const [matched, marker] = named ?? MARKED.exec(rest) ?? [];
  if (matched && marker) {
    const style = named ? 'named' : /\d/.test(marker) ? 'number' : 'letter';
    const head = (bold ?? '') + rest.replace(BULLET, '').slice(matched.length);
    const titled = Boolean(heading || bold || named);
    return { style, index: markerIndex(marker), indent, titled, head };
  }
  if (!BULLET.test(line)) return undefined;
  return { style: 'bullet', indent, titled: false, head: line.replace(BULLET, '') };
}

/** A row such as `| A | Keep it |`. */
function rowToItem({ text }: Line): Item | undefined {
  const [, letter, cells] = LETTERED_ROW.exec(text) ?? [];
  if (!letter || !cells) return undefined;
  const head = cells
    .split('|')
    .map((cell) => cell.trim())
    .filter(Boolean)
    .join(' — ');
  return { style: 'letter', index: markerIndex(letter), indent: 0, titled: false, head };
}

/** An item's text ends at the next section, or where unindented prose resumes. */
function itemEnd(lines: Line[], start: number, item: Item): number {
  let end = start + 1;
  for (let line = lines[end]; line; line = lines[++end]) {
    if (line.code || !line.text.trim()) continue;
    if (HEADING.test(line.text) || RULE.test(line.text)) break;
    const belongs =
      line.text.search(/\S/) > item.indent ||
      (item.style !== 'bullet' && BULLET.test(line.text)) ||
      (item.titled && (!isBlank(lines[end - 1]) || /^\W{0,4}(?:pros?|cons?)\b/i.test(line.text)));
    if (!belongs) break;
  }
  return end;
}

/** Every run of two or more items of one style that count up from the first, in order of start. */
export function findLists(lines: Line[]): List[] {
  const runs: { item: Item; line: number }[][] = [];
  const open = new Map<string, (typeof runs)[number]>();
  let isInOptions = false;
  lines.forEach((line, at) => {
    isInOptions =
      !line.code && line.text.startsWith('|') && (isInOptions || OPTIONS_HEADER.test(line.text));
    const item = isInOptions ? rowToItem(line) : toItem(line);
    if (!item) {
      if (!isBlank(line) && /^\S/.test(line.text)) open.delete('bullet');
      return;
    }
    if (item.indent > 3 || (item.style === 'bullet' && item.indent > 1)) return;
    if (item.style !== 'bullet') open.delete('bullet');
    const key = item.style === 'bullet' ? item.style : `${item.style} ${item.titled}`;
    const run = open.get(key);
    if (run && (item.index ?? run.length) === run.length) run.push({ item, line: at });
    else if (!item.index) {
      const fresh = [{ item, line: at }];
      runs.push(fresh);
      open.set(key, fresh);
    }
  });
  return runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || first === last) return [];
    const end = itemEnd(lines, last.line, last.item);
    const items = run.map(({ item, line }, at) => ({
      head: item.head,
      body: lines.slice(line + 1, run[at + 1]?.line ?? end).map(({ text }) => text),
      line,
    }));
    return { style: last.item.style, items, start: first.line, end };
  });
}

export const LABEL_LENGTH = 120;

/** "**Vite** - fast" is labelled "Vite"; the rest and the lines below describe it. */
export function toChoice({ head, body }: List['items'][number]): Choice {
  const line = head.replace(/^\*\*[\s:：]*\*\*/, '').replace(/^(\*\*)?[\s:：–—-]+/, '$1');
  const split = /^\*\*(.{2,120}?)\*\*(.*)$/.exec(line) ?? /^(.{2,120}?) [-–—] (.*)$/.exec(line);
  const title = withoutEmphasis(split?.[1] ?? line)
    .replace(/(?:, or|[:：,?？])$/, '')
    .replace(/^\(([^()]+)\)$/, '$1');
  const rest = split?.[2]?.replace(/^[\s:：–—-]+/, '') ?? (title.length > LABEL_LENGTH ? line : '');
  const description = [rest, ...body].join('\n').trim();
  const label = oneLine(title || withoutEmphasis(description), LABEL_LENGTH);
  return description ? { label, description } : { label };
}
