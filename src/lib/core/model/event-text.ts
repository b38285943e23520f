/** Texts that are put together from several fields of an event. */

import type { Material, PromptEvent, ResultEvent } from './events';

const LINE_NUMBER = /^ *\d+(?:→|\t)/;

/** A listing such as `cat -n` prints, without its numbers and without any remarks after it. */
export function withoutLineNumbers(listing: string): string {
  const lines: string[] = [];
  for (const line of listing.split('\n')) {
    const number = LINE_NUMBER.exec(line);
    if (!number) break;
    lines.push(line.slice(number[0].length));
  }
  return lines.join('\n');
}

/** The exact text of the file that a call read, if it read all of it. */
export function wholeFileOf({ wholeFile, text }: ResultEvent): string | undefined {
  if (!wholeFile) return undefined;
  return wholeFile.text ?? (wholeFile.numbered ? withoutLineNumbers(text) : text);
}

/** For example "Pasted" or "Attached: src/app.ts". */
export const materialTitle = ({ source, name }: Material): string =>
  (source === 'pasted' ? 'Pasted' : 'Attached') + (name ? `: ${name}` : '');

/** All that the person sent: their words, then each piece of material under its title. */
export const messageOf = ({
  text,
  material = [],
}: Pick<PromptEvent, 'text' | 'material'>): string =>
  [text, ...material.map((each) => `[${materialTitle(each)}]\n${each.text}`.trimEnd())]
    .filter(Boolean)
    .join('\n\n');
