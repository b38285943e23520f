import type { FileChange } from '../model/events';

/** The text after a file's changes, or undefined where one of them does not fit. */
export function applyChanges(
  original: string | undefined,
  changes: FileChange[],
): string | undefined {
  let text = original;
  for (const { before, after, replaceAll } of changes) {
    if (before === undefined) text = after;
    else if (after === undefined || !before || !text?.includes(before)) return undefined;
    else
      text = replaceAll ? text.replaceAll(before, () => after) : text.replace(before, () => after);
  }
  return text;
}

/**
 * What each file held after the events so far. Logs repeat the whole file with every edit, and this
 * lets a reader keep it only when it is news.
 */
export class KnownFiles {
  private readonly texts = new Map<string, string | undefined>();

  saw(path: string, text: string): void {
    this.texts.set(path, text);
  }

  /** After a rewind, earlier events may no longer be in the history. */
  forget(): void {
    this.texts.clear();
  }

  /** Takes one call's changes to one file, and drops an original that is known. */
  edited(changes: FileChange[]): FileChange[] {
    const [first, ...others] = changes;
    if (!first) return changes;
    const { original, ...rest } = first;
    const known = this.texts.get(first.path);
    this.texts.set(first.path, applyChanges(original ?? known, changes));
    return original && original === known ? [{ ...rest, originalKnown: true }, ...others] : changes;
  }
}
