/** Turns an edit into whole lines with context, for a file whose whole text the log never shows. */

import type { Edit, Replacement } from './edit';
import { hunksOf, isChange, linesOf, rowsBetween, type Hunk, type Row } from './hunks';

const MOST_EXCERPTS = 20;
const tabsAsSpaces = (line: string): string =>
  line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));

/** The parts of one file that partial reads and earlier edits have shown, kept up to date. */
export class Excerpts {
  private texts: string[] = [];
  /** Indented lines, by how they look in a patch that has lost its tabs. */
  private readonly indented = new Map<string, string>();
  private hasTabs = false;
  private hasSpaces = false;

  /** Takes a text that starts at the start of a line. */
  add(text: string): void {
    this.texts = [text, ...this.texts.slice(0, MOST_EXCERPTS)];
    this.learnIndents(text);
  }

  /** Takes the whole file, which outdates every part. */
  replace(text: string): void {
    this.forget();
    this.add(text);
  }

  forget(): void {
    this.texts = [];
  }

  private learnIndents(text: string): void {
    for (const line of text.match(/^(?:\t| {2}).*/gm) ?? []) {
      this.indented.set(tabsAsSpaces(line), line);
      if (line.startsWith('\t')) this.hasTabs = true;
      else this.hasSpaces = true;
    }
  }

  /** A line of a patch with the indent that it has in the file. Undefined where that is open. */
  private restored(line: string): string | undefined {
    if (!line.startsWith('  ')) return line;
    const bare = line.replace(/\r?\n$/, '');
    const seen = this.indented.get(bare);
    if (seen !== undefined) return seen + line.slice(bare.length);
    if (this.hasTabs === this.hasSpaces) return undefined;
    return this.hasTabs ? line.replace(/^(?: {2})+/, (run) => '\t'.repeat(run.length / 2)) : line;
  }

  /**
   * Claude Code's patches turn each leading tab into two spaces. A new line gets its indent from
   * the call's own strings. Any other line is only matched, so a mistake there makes git refuse.
   */
  private withTabs(hunks: Hunk[]): Hunk[] | undefined {
    if (hunks.some(({ rows }) => rows.some(({ line }) => line.startsWith('\t')))) return hunks;
    const result: Hunk[] = [];
    for (const { oldAt = 0, newAt = 0, rows } of hunks) {
      const lines = rows.map(({ line }) => this.restored(line));
      // Context whose indent is open can go, as long as a line stays below the last change.
      let [from, to] = [0, rows.length];
      const [first, last] = [rows.findIndex(isChange), rows.findLastIndex(isChange)];
      for (const [at, line] of lines.entries()) {
        if (line !== undefined) continue;
        if (at < first) from = at + 1;
        else if (at > last + 1) to = Math.min(to, at);
        else return undefined;
      }
      const kept = rows.map(({ sign }, at) => ({ sign, line: lines[at] ?? '' })).slice(from, to);
      result.push({ oldAt: oldAt + from, newAt: newAt + from, rows: kept });
    }
    return result;
  }

  /** A replacement's strings may start and end inside a line, unless `isLines`. */
  private hunksFor(
    { before, after, replaceAll }: Replacement,
    isLines: boolean,
  ): Hunk[] | undefined {
    const excerpt = this.texts.find((text) => text.split(before, 3).length === 2);
    const spelled = excerpt?.replace(before, () => after);
    const ends = before.split('\n').map((line) => line.trim());
    const overlaps = (text: string): boolean =>
      [ends[0], ends.findLast(Boolean)].some((line) => line && text.includes(line));
    this.texts = this.texts.flatMap((text) =>
      text.includes(before) ? text.replaceAll(before, () => after) : overlaps(text) ? [] : text,
    );
    // Nothing says how many places there were.
    if (replaceAll) return undefined;
    const usable = (rows: Row[]): Hunk[] | undefined => {
      const hunks = hunksOf(rows, (line) => line.endsWith('\n'));
      const isAnchored = hunks.every(({ rows }) => rows.at(-1)?.sign === ' ');
      return isAnchored ? hunks.map(({ rows }) => ({ rows })) : undefined;
    };
    const widened = excerpt && usable(rowsBetween(linesOf(excerpt), linesOf(spelled ?? '')));
    if (widened) return widened;
    const rows = rowsBetween(linesOf(before), linesOf(after));
    if (isLines) return usable(rows);
    return rows[0]?.sign === ' ' ? usable(rows.slice(1)) : undefined;
  }

  /** Call it for each edit of the file, in order. */
  passesOf({ replacements, logged }: Edit, isLines: boolean): Hunk[][] | undefined {
    if (!replacements.length) {
      this.forget();
      return logged && [logged];
    }
    for (const { before, after } of replacements) this.learnIndents(`${before}\n${after}`);
    const passes = replacements.map((replacement) => this.hunksFor(replacement, isLines));
    const exact = logged && (isLines ? logged : this.withTabs(logged));
    if (exact) return [exact];
    return passes.every((hunks) => hunks !== undefined) ? passes : undefined;
  }
}
