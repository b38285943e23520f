import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import {
  callsIn,
  changedFiles,
  changesMade,
  relativePath,
  type Call,
  type ChangedFile,
} from '../tree/work';
import { loadCall } from './calls';
import { diffsOf } from './diffs';
import { eventsOf } from './events';

export interface FileLine extends ChangedFile {
  /** The path from the working folder. */
  name: string;
  edits: number;
}

export interface Edit {
  call: string;
  node?: string;
  diff: string;
}

function callsOf(session: Session, nodeId: string): Call[] {
  const events = eventsOf(session, nodeId);
  // A background subagent's work belongs to its step, though its report comes in a later one.
  const reports = events.flatMap(({ report }): LinkedEvent[] => (report ? [report] : []));
  return callsIn(session, events.concat(reports));
}

/** Files that a node and its subagents really changed, by path. */
export function filesOf(session: Session, nodeId: string): FileLine[] {
  const calls = callsOf(session, nodeId);
  const edits = new Map<string, number>();
  for (const call of calls)
    for (const path of new Set(changesMade(call).map((change) => change.path)))
      edits.set(path, (edits.get(path) ?? 0) + 1);
  return changedFiles(calls)
    .map((file) => ({
      ...file,
      name: relativePath(file.path, session.summary.folder),
      edits: edits.get(file.path) ?? 0,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** A range of the edits to one file, in order. */
export function editsOf(
  session: Session,
  nodeId: string,
  path: string,
  [from, to]: [number, number],
  load: LoadEvents,
): Promise<Edit[]> {
  const touches = (change: { path: string }): boolean => change.path === path;
  const calls = callsOf(session, nodeId).filter((call) => changesMade(call).some(touches));
  return Promise.all(
    calls.slice(from, to).map(async ({ call: linked }) => {
      const { call, result } = await loadCall(session, linked, load);
      const changes = (result?.changes ?? call.changes ?? []).filter(touches);
      return { call: call.id, node: linked.node, diff: diffsOf(changes)[0]?.text ?? '' };
    }),
  );
}
