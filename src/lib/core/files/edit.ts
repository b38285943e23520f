/** One call's edit to one file, played forwards or backwards over the file's whole text. */

import { applyHunks, linesOf, reversed, sideOf, type Hunk } from './hunks';

export interface Replacement {
  before: string;
  after: string;
  replaceAll?: boolean;
  below?: string;
}

export interface Edit {
  /** The call's own strings. Empty where the log has only a patch. */
  replacements: Replacement[];
  /** The log's patch. Its white space may differ from the file's, so it only checks a result. */
  logged?: Hunk[];
  /** The edit as whole lines, where they can be told exactly. Each list applies after the one before. */
  passes?: Hunk[][];
}

const isCrlf = (text: string): boolean => text.includes('\r\n') && !/(?:^|[^\r])\n/.test(text);
const toCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/** Where `part` stands. Of several places, it takes the first whole lines after `from`, if that is given. */
function placeOf(text: string, part: string, from: number | undefined): number {
  const first = text.indexOf(part);
  if (first < 0 || !text.includes(part, first + 1)) return first;
  return from === undefined ? -1 : `\n${text}`.indexOf(`\n${part}`, from);
}

function replaced(original: string, replacements: Replacement[]): string | undefined {
  let [text, cursor] = [original, 0];
  // Agents match against LF, and give a CRLF file its own line breaks back.
  const spelled = isCrlf(text) ? toCrlf : (part: string): string => part;
  for (const { replaceAll, below, ...strings } of replacements) {
    const [before, after] = [spelled(strings.before), spelled(strings.after)];
    if (!before || !text.includes(before)) return undefined;
    if (replaceAll) {
      text = text.replaceAll(before, () => after);
      continue;
    }
    if (below) cursor = Math.max(cursor, text.indexOf(below, cursor));
    const at = placeOf(text, before, below ? cursor : undefined);
    if (at < 0) return undefined;
    text = text.slice(0, at) + after + text.slice(at + before.length);
    cursor = at + after.length;
  }
  return text;
}

/** Whether a text has the patch's lines at the patch's numbers, white space aside. */
function fits(text: string, hunks: Hunk[] | undefined, side: 'old' | 'new'): boolean {
  if (!hunks) return true;
  const lines = linesOf(text);
  return hunks.every(({ oldAt = 0, newAt = 0, rows }) =>
    sideOf(rows, side).every(
      (line, index) => line.trim() === lines[(side === 'old' ? oldAt : newAt) + index]?.trim(),
    ),
  );
}

const numbered = ({ passes }: Edit): Hunk[] | undefined =>
  passes?.length === 1 && passes[0]?.[0]?.oldAt !== undefined ? passes[0] : undefined;

/** Undefined where the edit does not fit, which shows that the file was not as believed. */
export function applied(edit: Edit, text: string): string | undefined {
  const { replacements, logged } = edit;
  // Where an edit deletes the end of a line, some agents take the line break too.
  const isOpen =
    !logged &&
    replacements.some(
      ({ before, after }) => !after && !before.endsWith('\n') && text.includes(`${before}\n`),
    );
  const result = replacements.length && !isOpen ? replaced(text, replacements) : undefined;
  if (result !== undefined && fits(result, logged, 'new')) return result;
  const hunks = numbered(edit);
  return hunks && applyHunks(text, hunks);
}

/** Whether an edit that `applied` refused does at least find its strings. */
export const isAmbiguous = ({ replacements, logged }: Edit, text: string): boolean =>
  !logged && replacements.every(({ before }) => text.includes(before));

/** The text before the edit, where only one text can have led to this one. */
export function unapplied(edit: Edit, text: string): string | undefined {
  const hunks = numbered(edit);
  const swapped = edit.replacements
    .map(({ before, after }) => ({ before: after, after: before }))
    .reverse();
  const isRight = (old: string | undefined): boolean =>
    old !== undefined && fits(old, edit.logged, 'old') && applied(edit, old) === text;
  const byStrings = swapped.length ? replaced(text, swapped) : undefined;
  if (isRight(byStrings)) return byStrings;
  const byHunks = hunks && applyHunks(text, hunks.map(reversed));
  return isRight(byHunks) ? byHunks : undefined;
}
