import type { Mark } from '../model/mark';

/** One stored mark before and after an edit. A missing side did not exist. */
export interface MarkChange {
  before?: Mark;
  after?: Mark;
}

const BOOKKEEPING = new Set(['thread', 'node', 'seenAs']);

/** The mark with `patch` on it and undefined fields dropped, or nothing when it says nothing. */
export function patched(mark: Mark, patch: Partial<Mark>): Mark | undefined {
  const fields = Object.entries({ ...mark, ...patch }).filter(([, value]) => value !== undefined);
  if (fields.every(([name]) => BOOKKEEPING.has(name))) return undefined;
  return { thread: mark.thread, node: mark.node, ...Object.fromEntries(fields) };
}

export const reversed = (changes: MarkChange[]): MarkChange[] =>
  changes.map(({ before, after }) => ({ before: after, after: before }));

/** Two edits in a row to one and the same mark, as one. */
export function chained(first: MarkChange[], second: MarkChange[]): MarkChange[] | undefined {
  const [a, b] = [first[0], second[0]];
  if (!a || !b || first.length > 1 || second.length > 1) return undefined;
  const same = (a.after ?? a.before)?.node === (b.after ?? b.before)?.node;
  return same ? [{ before: a.before, after: b.after }] : undefined;
}

function changedFields({ before, after }: MarkChange): Partial<Mark> {
  const names = Object.keys({ ...before, ...after }) as (keyof Mark)[];
  return Object.fromEntries(
    names
      .filter((name) => name !== 'thread' && name !== 'node')
      .filter((name) => JSON.stringify(before?.[name]) !== JSON.stringify(after?.[name]))
      .map((name) => [name, after?.[name]]),
  );
}

/** What to write. Only changed fields are touched, so an undo spares what another tab did since. */
export function writesFor(changes: MarkChange[], stored: Mark[]): { save: Mark[]; remove: Mark[] } {
  const save: Mark[] = [];
  const remove: Mark[] = [];
  const byKey = new Map(stored.map((mark) => [`${mark.thread}/${mark.node}`, mark]));
  for (const change of changes) {
    const mark = change.after ?? change.before;
    if (!mark) continue;
    const { thread, node } = mark;
    const current = byKey.get(`${thread}/${node}`) ?? { thread, node };
    const next = patched(current, changedFields(change));
    if (next) save.push(next);
    else remove.push(current);
  }
  return { save, remove };
}
