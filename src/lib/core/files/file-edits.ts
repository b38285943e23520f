import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import { diffBetween, loggedDiff } from './changed';
import { fileHistory } from './history';
import { pathOf, pathsChangedBy, pointAfter } from './timeline';

export interface FileEdit {
  /** The call's event id, and the node that shows it. */
  event: string;
  node?: string;
  time?: number;
  /** Unified hunks. Empty where the log does not hold the change, as for a shell command. */
  diff: string;
}

async function diffOfCall(
  session: Session,
  load: LoadEvents,
  call: LinkedEvent,
  path: string,
): Promise<string> {
  const { moments, versions } = await fileHistory(
    pointAfter(session, call.result).timeline,
    load,
    path,
  );
  return moments
    .map((step, index) => {
      if (step.event !== call || (step.kind !== 'edit' && step.kind !== 'write')) return '';
      const [before, after] = [versions[index]?.asEdited, versions[index + 1]?.asEdited];
      return before === undefined || after === undefined
        ? loggedDiff(step)
        : diffBetween(before, after);
    })
    .join('')
    .replace(/\n$/, '');
}

/** Each change to one file, on every branch, oldest first. `path` is absolute, or from the folder. */
export async function fileEdits(
  session: Session,
  load: LoadEvents,
  path: string,
): Promise<FileEdit[]> {
  const edits: FileEdit[] = [];
  for (const call of session.events.values()) {
    const changed = pathsChangedBy(call);
    if (!changed.length || !changed.includes(pathOf(path, call))) continue;
    const diff = await diffOfCall(session, load, call, pathOf(path, call));
    edits.push({ event: call.entry.id, node: call.node, time: call.entry.time, diff });
  }
  return edits.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
}
