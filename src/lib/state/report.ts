import type { FileOutcome, ImportReport } from '$lib/core/model/import';
import { baseName, plural } from '$lib/core/text/format';
import { oneLine } from '$lib/core/text/shorten';
import type { Library } from './library.svelte';

/** An import's outcome in a sentence or two. It failed when nothing could be taken. */
export function describeReport(
  { sessions, files }: ImportReport,
  library: Pick<Library, 'find'>,
): { message: string; failed: boolean } {
  const having = (status: FileOutcome['status']): FileOutcome[] =>
    files.filter((file) => file.status === status);
  const [refused, foreign, deleted] = [having('refused'), having('foreign'), having('deleted')];
  const cause = refused[0] ?? foreign[0];

  if (!sessions.length && !deleted.length && !having('imported').length) {
    if (!cause) return { message: 'There were no files to import.', failed: true };
    const first = `${oneLine(baseName(cause.path), 120)} ${cause.message}`;
    const none = `None of the ${plural(files.length, 'file')} could be imported.`;
    return { message: files.length > 1 ? `${none} ${first}` : first, failed: true };
  }

  const title = sessions.length === 1 && library.find(sessions[0] ?? '')?.title;
  const what = title ? `“${oneLine(title, 60)}”` : plural(sessions.length, 'session');
  const oddLines = files.reduce((sum, file) => sum + file.problemCount, 0);
  const sentences = [
    having('imported').length
      ? `Imported ${sessions.length ? what : plural(having('imported').length, 'file')}.`
      : sessions.length && `Already up to date: ${what}.`,
    refused.length && `${plural(refused.length, 'file')} refused.`,
    deleted.length && `Left out ${plural(deleted.length, 'file')} of sessions that you deleted.`,
    foreign.length && `Passed over ${plural(foreign.length, 'other file')}.`,
    oddLines && `${plural(oddLines, 'line')} could not be read as written.`,
  ];
  return { message: sentences.filter(Boolean).join(' '), failed: false };
}
