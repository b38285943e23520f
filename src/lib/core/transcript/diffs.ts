import { diffOf } from '../facts/diff';
import type { FileChange } from '../model/events';
import { groupBy } from '../model/groups';
import { countLines } from './pages';

/** A new file starts at line 1. An edit that only quotes its text could be anywhere. */
function placed(change: FileChange, isOnly: boolean): string {
  const diff = diffOf(change);
  const { action, before, after } = change;
  const isWholeFile = isOnly && action === 'create' && !before && after;
  return isWholeFile ? diff.replace(/^@@\n/, `@@ -0,0 +1,${countLines(after)} @@\n`) : diff;
}

/** One diff for each file of a call. A hunk's header has line numbers only where they are known. */
export function diffsOf(changes: FileChange[]): { path: string; text: string }[] {
  return [...groupBy(changes, ({ path }) => path)].map(([path, own]) => {
    const [first] = own as [FileChange];
    // A patch beside the exact strings covers all of the file's changes.
    if (first.patch && first.after !== undefined) return { path, text: diffOf(first) };
    return { path, text: own.map((change) => placed(change, own.length === 1)).join('\n') };
  });
}

export interface DiffLine {
  sign: '+' | '-' | ' ' | '@' | '\\';
  text: string;
  /** Its numbers in the old and the new file. */
  old?: number;
  now?: number;
}

const NUMBERED_HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?/;

/** The lines of `part`, which starts at `start` in a diff of any length. */
export function diffLines(diff: string, part: string, start: number): DiffLine[] {
  let at: { old: number; now: number } | undefined;
  const read = (line: string): DiffLine => {
    const [sign, text] = [line.charAt(0), line.slice(1)];
    if (line.startsWith('@@')) {
      const numbers = NUMBERED_HUNK.exec(line);
      at = numbers ? { old: Number(numbers[1]), now: Number(numbers[2]) } : undefined;
      return { sign: '@', text: line.slice(numbers?.[0].length ?? 2).trim() };
    }
    if (sign === '+') return { sign, text, now: at && at.now++ };
    if (sign === '-') return { sign, text, old: at && at.old++ };
    if (sign === '\\') return { sign, text };
    return {
      sign: ' ',
      text: sign === ' ' ? text : line,
      old: at && at.old++,
      now: at && at.now++,
    };
  };
  // Count the lines of the hunk that the part starts in.
  let from = start && diff.lastIndexOf('\n@@', start - 1) + 1;
  let last: DiffLine | undefined;
  for (let end; from < start; from = end + 1) {
    end = diff.indexOf('\n', from);
    if (end < 0) end = diff.length;
    last = read(diff.slice(from, Math.min(end, from + 80)));
  }
  const lines = part.replace(/\n$/, '').split('\n');
  // A part may start inside a very long line.
  const rest = last && from > start ? [{ sign: last.sign, text: lines.shift() ?? '' }] : [];
  return [...rest, ...lines.map(read)];
}
