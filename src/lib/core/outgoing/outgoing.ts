/** The one way out: every text that leaves Coppice is made from what `outgoing` returns. */

import { applyMarks, type MarkedNode } from '../annotations/apply';
import { marksAsShown, placeMarks } from '../annotations/placement';
import type { LoadedThread } from '../chunks/load-threads';
import { inOneShape, type Entry } from '../model/entry';
import type { LogEvent } from '../model/events';
import type { Level } from '../model/field';
import type { Mark } from '../model/mark';
import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import type { Thread } from '../model/thread';
import { NODE } from '../model/tree';
import { mapText } from '../redact/walk';
import { buildSession } from '../tree/build';
import { withTexts } from './levels';
import { annotated, marksToLeave, withNoteNodes } from './marks';
import { eachEvent, type Masker } from './masker';
import { choose, retelling, type Chosen } from './part';
import { inShownShape } from './redraw';
import { remover } from './removed';
import type { Audience, Selection } from './selection';
import { blank, entryInPlaceOf, eventUpTo, standIns, withoutOutput } from './withhold';

declare const brand: unique symbol;

/** A session as one audience may know it. Nothing in it leads back to the stored text. */
export interface Outgoing<For extends Audience = Audience> {
  readonly [brand]: For;
  /** The chosen part. Its node ids and numbers are those on screen. */
  session: Session;
  /** Its tree with the user's names, stars and own nodes. The root's label is the title. */
  nodes: MarkedNode[];
  load: LoadEvents;
  /** Masks a text that the session does not hold, such as a goal that the user typed. */
  mask: (text: string) => string;
  isWhole: boolean;
  level: Level;
}

/** A session as the library holds it. */
export interface Stored {
  session: Session;
  marks: Mark[];
  load: LoadEvents;
  /** Its threads with their entries. Called only where the tree must be drawn again. */
  threads: () => Promise<LoadedThread[]>;
}

type Change = (text: string) => string;

/** The texts of one session on their way out: masked, withheld, and cut to a part. */
class Texts {
  private standing = new Map<string, LogEvent>();
  private readonly entries = new Map<LinkedEvent, Entry>();
  private readonly remove: Change | undefined;
  /** Applied to whatever was shortened or put together, where a listed word can form anew. */
  readonly again: Change | undefined;

  constructor(
    private readonly stored: Stored,
    private readonly masker: Masker,
    private readonly selection: Selection,
  ) {
    const [{ unlisted }, remove] = [masker, remover(selection.removed ?? [])];
    this.remove = remove;
    this.again = unlisted && remove ? (text) => remove(unlisted(text)) : (unlisted ?? remove);
  }

  /** Whether everything may leave just as it is stored. */
  get areAsStored(): boolean {
    const { level, thinking = true } = this.selection;
    return this.masker.isIdle && !this.standing.size && !this.remove && !level && thinking;
  }

  data<Value>(value: Value): Value {
    const masked = this.masker.stored(value);
    return this.remove ? mapText(masked, this.remove) : masked;
  }

  readonly mask: Change = (text) => {
    const masked = this.masker.text(text);
    return this.remove?.(masked) ?? masked;
  };

  async withhold(chosen: Chosen): Promise<void> {
    const { session, load } = this.stored;
    const { notes, thinking = true } = this.selection;
    const masked: LoadEvents = async (wanted) =>
      (await load(wanted)).map((event, at) => this.masker.event(event, wanted[at] as LinkedEvent));
    if (!notes) this.standing = await standIns(session.events, masked);
    const thoughts = thinking ? [] : [...chosen.events].filter((e) => e.entry.kind === 'thinking');
    for (const { entry } of [...thoughts, ...retelling(chosen)])
      if (!this.standing.get(entry.id)?.private) this.standing.set(entry.id, blank(entry));
    const { remove } = this;
    if (!remove) return;
    const said = [...chosen.events].filter(({ entry }) => !this.standing.has(entry.id));
    await eachEvent(said, masked, (event, linked) => {
      const rest = mapText(event, remove);
      if (rest !== event) this.entries.set(linked, entryInPlaceOf(linked.entry, rest));
    });
  }

  /** The entry that labels are made from. `isChosen` is false outside the part. */
  entry(linked: LinkedEvent, isChosen: boolean): Entry {
    const { level } = this.selection;
    const masked = this.masker.entry(linked);
    const standIn = isChosen ? this.standing.get(masked.id) : blank(masked);
    let entry = standIn
      ? entryInPlaceOf(masked, this.remove ? mapText(standIn, this.remove) : standIn)
      : (this.entries.get(linked) ?? masked);
    if (level) entry = withoutOutput(entry);
    return this.again ? mapText(entry, this.again) : entry;
  }

  loader({ isWhole, events }: Chosen): LoadEvents {
    const { level } = this.selection;
    const { load } = this.stored;
    const leaving = (event: LogEvent): LogEvent => {
      if (level) event = eventUpTo(event, level);
      // The briefs that came with a ready-made tree tell of all of it.
      if (event.kind === 'topic' && !isWhole) event = { ...event, briefs: undefined };
      return this.remove ? mapText(event, this.remove) : event;
    };
    const byId = new Map(Array.from(events, (event) => [event.entry.id, event]));
    return async (wanted) => {
      const stored = wanted.map(({ entry }) => byId.get(entry.id));
      const read = stored.filter(
        (event): event is LinkedEvent => !!event && !this.standing.has(event.entry.id),
      );
      const bodies = (await load(read)).values();
      return stored.map((linked) => {
        if (!linked) throw new Error('This event lies outside the chosen part.');
        const standIn = this.standing.get(linked.entry.id);
        return leaving(standIn ?? this.masker.event(bodies.next().value as LogEvent, linked));
      });
    };
  }
}

/** A thread's name, branch and cost tell of all its turns, so a part of it goes without them. */
function threadsInPart({ events }: Session, chosen: Chosen, texts: Texts): (of: Thread) => Thread {
  const cut = new Set<string>();
  if (!chosen.isWhole)
    for (const event of events.values())
      if (event.node && !chosen.events.has(event)) cut.add(event.thread.id);
  return (thread) => {
    const isCut = cut.has(thread.id) || (!chosen.isWhole && thread.parent?.relation !== 'subagent');
    const { nativeId, sharedFrom, leftOut } = thread.details;
    const details = isCut ? { nativeId, sharedFrom, leftOut } : thread.details;
    const { agent, parentName } = thread;
    return {
      ...thread,
      ...texts.data({ details, agent, parentName }),
      fileName: '',
      problems: [],
      memory: undefined,
    };
  };
}

async function redraw(stored: Stored, texts: Texts, chosen: Chosen): Promise<Session> {
  const { session: shown } = stored;
  const loaded = await stored.threads();
  const threadOf = threadsInPart(shown, chosen, texts);
  const draw = (isCut: boolean): Session => {
    const entryFor = (old: Entry): Entry => {
      if (old.drawn) return texts.data(old);
      const linked = shown.events.get(old.id);
      // An entry that the session skips is a copy, of which only the place matters.
      const entry = linked
        ? texts.entry(linked, !isCut || chosen.events.has(linked))
        : entryInPlaceOf(old, blank(old));
      // Most entries leave as they are, and keeping the object keeps what was derived from it.
      if (entry === old) return old;
      // A listed word may have broken the marker that joins two sessions.
      return Object.assign(inOneShape(entry), { origin: old.origin, parent: old.parent });
    };
    const session = buildSession(
      loaded.map(({ thread, chunks }) => ({
        thread: threadOf(thread),
        chunks: chunks.map(({ key, entries }) => ({ key, entries: entries.map(entryFor) })),
      })),
    );
    if (!session) throw new Error('This session holds no conversation.');
    return session;
  };
  let uncut: Session | undefined;
  const session = inShownShape(
    { shown, drawn: draw(true), uncut: () => (uncut ??= draw(false)) },
    chosen,
  );
  const { again } = texts;
  if (!again) return session;
  for (const node of session.nodes) Object.assign(node, withTexts(node, NODE, again));
  return { ...session, summary: mapText(session.summary, again) };
}

/** In a part, marks keep to its nodes, and the session's own name stays behind. */
function marksInPart(marks: Mark[], { isWhole, parents }: Chosen): Mark[] {
  if (isWhole) return marks;
  return marks.flatMap((mark) => {
    const parent = parents.get(mark.node);
    return parent ? { ...mark, parent: mark.parent && parent } : [];
  });
}

/** A part is named after its first node, as the user knows it. */
function titled([root, ...rest]: MarkedNode[], { isWhole }: Chosen): MarkedNode[] {
  if (!root) return rest;
  return [isWhole ? root : { ...root, label: rest[0]?.label ?? root.label }, ...rest];
}

/**
 * A session for the masker's audience. It is masked, what is private is withheld, it is cut to the
 * chosen part, and only then are its labels made, so no label holds half of a secret or tells of a
 * turn that stays behind.
 */
export async function outgoing<For extends Audience>(
  stored: Stored,
  masker: Masker<For>,
  selection: Selection = {},
): Promise<Outgoing<For>> {
  // A followed session grows in place, and what has not been masked must not be found in it later.
  const shown = { ...stored.session, events: new Map(stored.session.events) };
  const source = { ...stored, session: shown };
  const { part = { kind: 'whole' }, level = 'tools' } = selection;
  await masker.read(shown, stored.load);
  const texts = new Texts(source, masker, selection);
  const placed = marksAsShown(stored.marks, placeMarks(shown.nodes, stored.marks));
  const marks = withNoteNodes(shown.nodes, texts.data(marksToLeave(placed, selection)));
  // A mark may have named an account that the events name too.
  await masker.read(shown, stored.load);
  const chosen = choose(shown, applyMarks(shown.nodes, marks), part);
  await texts.withhold(chosen);

  const isUntouched = texts.areAsStored && chosen.isWhole && !marks.some(({ removed }) => removed);
  const session = isUntouched ? stored.session : await redraw(source, texts, chosen);
  return {
    session,
    nodes: titled(annotated(session.nodes, marksInPart(marks, chosen)), chosen),
    load: isUntouched ? stored.load : texts.loader(chosen),
    mask: texts.mask,
    isWhole: chosen.isWhole,
    level,
  } as Outgoing<For>;
}

export const titleOf = ({ nodes }: Outgoing): string => nodes[0]?.label ?? '';
