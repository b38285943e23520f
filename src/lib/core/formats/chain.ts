import type { LogEvent, NoteKind } from '../model/events';
import type { ThreadWriter } from './format';

type Unlinked<Event> = Event extends unknown ? Omit<Event, 'id' | 'parent'> : never;

/** An event before it has its place in a thread. */
export type NewEvent<Event extends LogEvent = LogEvent> = Unlinked<Event>;

export const note = (kind: NoteKind, text: string): NewEvent => ({
  kind: 'note',
  note: kind,
  text,
});

/** Links events in the order they come, for logs that have no parent links of their own. */
export class Chain {
  /** The event that the next one follows. */
  tip: string | null = null;
  /** What the record being read gives to each of its events. */
  stamp: Pick<LogEvent, 'time' | 'ordinal'> = {};
  private readonly placed = new Map<string, { parent: string | null; revision: number }>();

  constructor(readonly thread: ThreadWriter) {}

  /** Whether this id was written with this revision or a higher one. */
  has(id: string, revision = 0): boolean {
    return (this.placed.get(id)?.revision ?? -1) >= revision;
  }

  /** An id that came before keeps its place, and is written again only for a higher revision. */
  add(id: string, event: NewEvent): void {
    const revision = event.revision ?? 0;
    const earlier = this.placed.get(id);
    if (earlier && earlier.revision >= revision) return;
    const parent = earlier ? earlier.parent : this.tip;
    this.placed.set(id, { parent, revision });
    const { time, ordinal } = this.stamp;
    this.thread.emit({ id, parent, time, ordinal, ...event });
    if (!earlier) this.tip = id;
  }

  /**
   * Goes back to `target`. The marker makes it the live tip if the file ends here, and stays a leaf
   * so that going back to one place twice makes one branch point.
   */
  rewind(markerId: string, target: string | null): void {
    this.tip = target;
    this.add(markerId, { kind: 'link', endsTurn: true });
    this.tip = target;
  }
}
