import type { DiffLine } from '$lib/core/transcript/diffs';
import { codeHtml } from './highlight.svelte';
import { textHtml } from './html';

const LOOKS = { '+': 'added', '-': 'removed', '@': 'hunk', '\\': 'hunk', ' ': '' };

/** Coloured code, cut into lines that each close their own spans. */
export function codeLines(lines: { text: string }[], language: string | undefined): string[] {
  const open: string[] = [];
  return codeHtml(lines.map(({ text }) => text).join('\n'), language)
    .split('\n')
    .map((html) => {
      const carried = open.join('');
      for (const [tag] of html.matchAll(/<span[^>]*>|<\/span>/g))
        if (tag === '</span>') open.pop();
        else open.push(tag);
      return carried + html + '</span>'.repeat(open.length);
    });
}

/** Each side of each hunk is coloured by itself, so that a removed quote opens no string. */
function coloured(lines: DiffLine[], language: string | undefined): Map<DiffLine, string> {
  const hunks: DiffLine[][] = [[]];
  for (const line of lines)
    if (line.sign === '@') hunks.push([]);
    else if (line.sign !== '\\') hunks.at(-1)?.push(line);
  const html = new Map<DiffLine, string>();
  for (const hunk of hunks)
    for (const other of hunk.some(({ sign }) => sign === '-') ? '+-' : '-') {
      const side = hunk.filter(({ sign }) => sign !== other);
      const drawn = codeLines(side, language);
      side.forEach((line, index) => html.set(line, drawn[index] ?? ''));
    }
  return html;
}

/** Each line keeps its sign, so that colour is not the only cue. CSS draws the line numbers. */
export function diffHtml(lines: DiffLine[], language: string | undefined): string {
  const html = coloured(lines, language);
  const highest = lines.reduce((most, { old = 0, now = 0 }) => Math.max(most, old, now), 0);
  const width = highest && String(highest).length;
  const column = (number: number | undefined): string => String(number ?? '').padStart(width);
  const hasOld = lines.some(({ old }) => old);
  return lines
    .filter(({ sign, text }, index) => index || sign !== '@' || text)
    .map((line) => {
      const { sign, text, old, now } = line;
      const numbers = width && (hasOld ? `${column(old)} ${column(now)}` : column(now));
      const code = html.has(line) ? sign + html.get(line) : `⋯ ${textHtml(text)}`;
      const gutter = numbers ? ` data-numbers="${numbers}"` : '';
      return `<span class="line ${LOOKS[sign]}"${gutter}><span>${code}\n</span></span>`;
    })
    .join('');
}
