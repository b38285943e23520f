/** One file's part of a patch, as `git apply` takes it. */

import { composed, isShown } from './compose';
import type { Trail } from './difference';
import {
  hunksOf,
  hunksText,
  isChange,
  linesOf,
  rowsBetween,
  sideOf,
  type Hunk,
  type Row,
} from './hunks';
import type { Text } from './steps';

/** Why a file cannot be in a patch. */
export type Refusal = 'damaged' | 'conflict' | 'unplaced';

/** A placeholder, ours or another scrubber's, or bytes that were no text. */
export const isDamaged = (text: string): boolean => /REDACTED|\uFFFD|\0/.test(text);

/** Git reads a name with a space or a quote reliably only in C's quotes. */
const quoted = (name: string): string =>
  /^[\w./@+-]+$/.test(name) ? name : `"${name.replaceAll('"', '\\"')}"`;

/**
 * Run in a subfolder of a repository, git silently skips what stands under a `diff --git` line. So
 * that line is written only for an empty file and a move, which cannot do without it.
 */
const gitLine = (from: string, to: string): string =>
  `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}\n`;

const names = (from: string | null, to: string | null): string =>
  `--- ${from === null ? '/dev/null' : quoted(`a/${from}`)}\n+++ ${to === null ? '/dev/null' : quoted(`b/${to}`)}\n`;

/** Git takes a hunk that ends with a change to end the file. */
function hunksForGit(rows: Row[]): Hunk[] | Refusal {
  if (rows.some((row) => isChange(row) && isDamaged(row.line))) return 'damaged';
  const hunks = hunksOf(rows, (line) => !isDamaged(line));
  const isAnchored = (hunk: Hunk): boolean =>
    hunk.rows.at(-1)?.sign === ' ' || hunk.rows.at(-1) === rows.at(-1);
  return hunks.every(isAnchored) ? hunks : 'damaged';
}

export function patchBetween(name: string, before: Text, after: Text): { text: string } | Refusal {
  if (before === after) return { text: '' };
  const hunks = hunksForGit(rowsBetween(linesOf(before ?? ''), linesOf(after ?? '')));
  if (typeof hunks === 'string') return hunks;
  if (!hunks.length) {
    // The index line ends the header, so that git does not take the next file's names for this one's.
    const [mode, index] =
      before === null ? ['new', '0000000..e69de29'] : ['deleted', 'e69de29..0000000'];
    return { text: `${gitLine(name, name)}${mode} file mode 100644\nindex ${index}\n\n` };
  }
  return {
    text: names(before === null ? null : name, after === null ? null : name) + hunksText(hunks),
  };
}

/** Git searches for a hunk from its line on, but holds one that claims line 1 to it. */
const placed = (hunk: Hunk): Hunk =>
  hunk.oldAt === undefined ? { ...hunk, oldAt: 1, newAt: 1 } : hunk;

/** Without line numbers, a hunk of fewer words than this could well match in the wrong place. */
const isTelling = ({ oldAt, rows }: Hunk): boolean =>
  oldAt !== undefined ||
  sideOf(rows, 'old').filter((line) => /[\p{L}\p{N}]/u.test(line)).length >= 2;

/** Git applies several diffs of one file in turn, which serves where hunks cannot be joined. */
export function patchAlong({ from, to, passes }: Trail): { text: string } | Refusal {
  const rows = composed(passes);
  if (rows === 'conflict') return rows;
  const net = rows && hunksForGit(rows);
  if (rows?.some((row) => isChange(row) && isShown(row.line) && isDamaged(row.line)))
    return 'damaged';
  const lists = Array.isArray(net) ? [net] : passes;
  if (lists.flat().some((hunk) => hunk.rows.some(({ line }) => isDamaged(line)))) return 'damaged';
  if (!lists.flat().every(isTelling)) return 'unplaced';
  const move =
    from === to ? '' : `${gitLine(from, to)}rename from ${quoted(from)}\nrename to ${quoted(to)}\n`;
  const diffs = lists
    .filter((hunks) => hunks.length)
    .map((hunks, index) => names(index ? to : from, to) + hunksText(hunks.map(placed)));
  return { text: move + (diffs.join('') || (move && '\n')) };
}
