import type { FileOutcome, ImportReport } from '$lib/core/model/import';
import type { SessionSummary } from '$lib/core/model/summary';
import { baseName, plural } from '$lib/core/text/format';
import { oneLine } from '$lib/core/text/shorten';
import type { Library } from './library.svelte';

const MOST_NAMED = 2;

/** The file was read up to a fault, and what came before it was kept. */
export const isPartial = ({ status, message }: FileOutcome): boolean =>
  (status === 'imported' || status === 'unchanged') && message !== undefined;

const nameOf = ({ path }: FileOutcome): string => oneLine(baseName(path), 120);

/** Says what an import that was cancelled or failed has kept, from the library before and after. */
export function describeStop(
  cause: string,
  before: SessionSummary[],
  after: SessionSummary[],
  isCancelled: boolean,
): string {
  const ends = new Map(before.map(({ id, end }) => [id, end]));
  const kept = after.filter(({ id, end }) => !ends.has(id) || ends.get(id) !== end).length;
  if (kept) return `${cause} Kept the ${plural(kept, 'session')} imported until then.`;
  return isCancelled ? `${cause} No session was added.` : cause;
}

/** An import's outcome in a sentence or two. It failed when nothing could be taken. */
export function describeReport(
  { sessions, added, updated, files }: ImportReport,
  library: Pick<Library, 'find'>,
): { message: string; failed: boolean } {
  const having = (status: FileOutcome['status']): FileOutcome[] =>
    files.filter((file) => file.status === status);
  const [refused, foreign, deleted] = [having('refused'), having('foreign'), having('deleted')];
  const cause = refused[0] ?? foreign[0];

  if (!sessions.length && !deleted.length && !having('imported').length) {
    if (!cause) return { message: 'There were no files to import.', failed: true };
    const first = `${nameOf(cause)} ${cause.message}`;
    const none = `None of the ${plural(files.length, 'file')} could be imported.`;
    return { message: files.length > 1 ? `${none} ${first}` : first, failed: true };
  }

  const named = (ids: string[], noun: string): string => {
    const titles =
      ids.length > MOST_NAMED ? [] : ids.flatMap((id) => library.find(id)?.title ?? []);
    return titles.length === ids.length
      ? titles.map((title) => `“${oneLine(title, 60)}”`).join(' and ')
      : plural(ids.length, noun);
  };
  const changed = new Set([...added, ...updated]);
  const same = sessions.filter((id) => !changed.has(id));
  const partial = files.filter(isPartial);
  const oddLines = files.reduce((sum, file) => sum + file.problemCount, 0);
  const sentences = [
    added.length &&
      `Imported ${named(added, updated.length || same.length ? 'new session' : 'session')}.`,
    updated.length && `Updated ${named(updated, 'session')}.`,
    same.length &&
      (changed.size
        ? `${plural(same.length, 'session')} unchanged.`
        : `Already up to date: ${named(same, 'session')}.`),
    !sessions.length &&
      having('imported').length &&
      `Imported ${plural(having('imported').length, 'file')}.`,
    partial[0] &&
      (partial.length > 1
        ? `${plural(partial.length, 'file')} could only be read in part.`
        : `Only a part of ${nameOf(partial[0])} could be read: it ${partial[0].message}`),
    ...files.map((file) => file.caveat && `${nameOf(file)} ${file.caveat}`),
    refused[0] &&
      (refused.length > 1
        ? `${plural(refused.length, 'file')} refused.`
        : `Left out ${nameOf(refused[0])}: it ${refused[0].message}`),
    deleted.length && `Left out ${plural(deleted.length, 'file')} of sessions that you deleted.`,
    foreign.length && `Passed over ${plural(foreign.length, 'other file')}.`,
    oddLines && `${plural(oddLines, 'line')} could not be read as written.`,
  ];
  return { message: sentences.filter(Boolean).join(' '), failed: false };
}
