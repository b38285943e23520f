import { entryOf } from '../chunks/entry';
import type { Entry } from '../model/entry';
import type { LogEvent, NoteKind } from '../model/events';
import type { Session } from '../model/session';
import { drawSession } from '../tree/build';
import type { Joined } from '../tree/join';
import { skeletonOf } from '../tree/skeleton';
import type { Masked } from './masked';

const OUTPUT_NOTES: NoteKind[] = ['command-output', 'report', 'info', 'unknown'];

/** What a program printed, though the log has it as a note. */
export const isOutputNote = (event: LogEvent): boolean =>
  event.kind === 'note' && OUTPUT_NOTES.includes(event.note);

/** A private event keeps its place and nothing else, so that the turns keep their numbers. */
export function withheld(event: LogEvent): LogEvent {
  const { id, parent, time, endsTurn, opensBranch, revision, shared } = event;
  const place = {
    ...{ id, parent, time, endsTurn, opensBranch, revision },
    private: true as const,
    shared: shared && { node: shared.node },
  };
  return event.kind === 'prompt'
    ? { ...place, kind: 'prompt', input: event.input, text: '(private)' }
    : { ...place, kind: 'link' };
}

/** Labels leave at every level, so none may be made from tool output but a commit's subject. */
function labelSource(event: LogEvent): Entry {
  const entry = entryOf(event);
  const isOutput = event.kind === 'result' ? event.status !== 'ok' : isOutputNote(event);
  if (isOutput) entry.gist = '';
  return entry;
}

export interface Redrawn {
  session: Session;
  joined: Joined;
}

/** The tree again, with every label cut from masked text. */
export function redraw({ loaded, events }: Masked, withPrivate: boolean): Redrawn {
  const again = (old: Entry): Entry => {
    const event = events.get(old.id);
    // What has no event is a node of a shared tree, or a copy that the session skips.
    if (!event) return old;
    const entry = labelSource(event.private && !withPrivate ? withheld(event) : event);
    // A listed word may have broken the marker.
    entry.origin = old.origin;
    entry.parent = old.parent;
    return entry;
  };
  const skeleton = skeletonOf(
    loaded.map(({ thread, chunks }) => ({
      thread,
      chunks: chunks.map(({ key, entries }) => ({ key, entries: entries.map(again) })),
    })),
  );
  if (!skeleton) throw new Error('This session holds nothing to share.');
  return { session: drawSession(skeleton), joined: skeleton.joined };
}
