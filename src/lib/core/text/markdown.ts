import { stripTerminalCodes } from './shorten';

/** The one place that makes log text safe inside Markdown that Coppice writes. */

const LINE_BREAK = /\r\n?|[\u0085\u2028\u2029]/g;
/** Controls can end a terminal's bracketed paste; direction overrides reorder what is read. */
const UNSEEN = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu;

/** Text with plain line ends and nothing that a terminal would act on. */
export const printable = (text: string): string =>
  stripTerminalCodes(text).replace(LINE_BREAK, '\n').replace(UNSEEN, '');

const flat = (text: string): string => printable(text).replace(/\s+/g, ' ').trim();

function ticksBeyond(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** A code block that nothing in the text can close. Start it on a line of its own. */
export function fence(text: string, language = ''): string {
  const body = printable(text).trimEnd();
  const rail = ticksBeyond(body, 3);
  return `${rail}${language.replace(/[^\w+-]/g, '')}\n${body}\n${rail}`;
}

/** A code span on one line. In a table cell, use `inline`. */
export function code(text: string): string {
  const body = printable(text).replaceAll('\n', ' ').trim() || ' ';
  const ticks = ticksBeyond(body, 1);
  const pad = body.startsWith('`') || body.endsWith('`') ? ' ' : '';
  return ticks + pad + body + pad + ticks;
}

/** One line that renders as exactly its text: for headings, list items and table cells. */
export const inline = (text: string): string =>
  flat(text)
    .replace(
      /[\\`*[\]<|~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#>+=-]|#$/gu,
      '\\$&',
    )
    .replace(/^(\d{1,9})([.)])(?= |$)/, '$1\\$2');

/** Would be live once rendered: HTML, an image, or a link definition, which acts document-wide. */
const ACTIVE = /<[a-z/!?]|!\[|\]:/i;

/**
 * Prose kept verbatim as a block quote, or as a code block where it holds markup that would act
 * outside the quote. Leave a blank line after it.
 */
export function quote(text: string): string {
  const body = printable(text).trim();
  if (ACTIVE.test(body)) return fence(body);
  return body
    .split('\n')
    .map((line) => (line ? `> ${line}` : '>'))
    .join('\n');
}
