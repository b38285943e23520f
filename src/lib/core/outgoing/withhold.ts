import { entryOf } from '../chunks/entry';
import { bareEntry, type Entry } from '../model/entry';
import { EVENTS, type LogEvent, type NoteKind } from '../model/events';
import type { Level, Table } from '../model/field';
import type { LinkedEvent, LoadEvents } from '../model/session';
import { SHARED } from '../model/shared';
import { emptyValue, upTo } from './levels';

/** Stands for a message that the model never saw, or that was edited out of its context. */
export const HIDDEN = '(hidden from the model)';

/** An event without any text. It keeps its kind and its place, so that the tree keeps its shape. */
export function blank(entry: Entry): LogEvent {
  const event: Record<string, unknown> = { kind: entry.kind };
  for (const [name, field] of Object.entries<Table[string]>(EVENTS[entry.kind])) {
    const hasText = field.holds === 'text' || field.holds === 'record';
    event[name] = hasText ? emptyValue(field) : Reflect.get(entry, name);
  }
  // Token counts are no text, and a shared tree's event must still find its node.
  const usage = entry.usage && { ...entry.usage, model: undefined };
  const shared = entry.node ? { node: entry.node } : undefined;
  return { ...event, usage, shared, fullOutput: undefined } as unknown as LogEvent;
}

function hidden(entry: Entry): LogEvent {
  const event = { ...blank(entry), private: true as const };
  return event.kind === 'prompt' ? { ...event, text: HIDDEN } : event;
}

/** An event with the text that the model was given in its place. */
function reworded(entry: Entry, text: string): LogEvent {
  const event = blank(entry);
  const keepsKind = event.kind === 'prompt' || event.kind === 'result' || event.kind === 'note';
  if (keepsKind) return { ...event, text };
  return { kind: 'reply', id: event.id, parent: event.parent, time: event.time, text };
}

/**
 * What leaves in place of each event that was hidden from the model: commands that the person ran
 * privately, and messages that were edited later. An edit holds on every branch, and the newest wins.
 */
export async function standIns(
  events: Map<string, LinkedEvent>,
  load: LoadEvents,
): Promise<Map<string, LogEvent>> {
  const standing = new Map<string, LogEvent>();
  const put = ({ entry }: LinkedEvent, event: LogEvent): void => {
    standing.set(entry.id, event);
    const output = events.get(entry.fullOutput ?? '')?.entry;
    if (output) standing.set(output.id, hidden(output));
  };
  const all = [...events.values()];
  for (const link of await load(all.filter(({ entry }) => entry.rewrites))) {
    if (link.kind !== 'link' || !link.rewrite) continue;
    const { event: last, count, text } = link.rewrite;
    let event = events.get(last);
    for (let left = count; event && left > 0; left--, event = event.before) {
      const { entry } = event;
      put(event, text !== undefined && entry.id === last ? reworded(entry, text) : hidden(entry));
    }
    standing.set(link.id, { ...link, rewrite: undefined });
  }
  for (const event of all) if (event.entry.private) put(event, hidden(event.entry));
  return standing;
}

const OUTPUT_NOTES = new Set<NoteKind | undefined>(['command-output', 'report', 'info', 'unknown']);

/** What a program printed, though the log has it as a note. */
const isOutputNote = (event: Entry | LogEvent): boolean =>
  event.kind === 'note' && OUTPUT_NOTES.has(event.note);

/** An event without the texts of later levels. */
export function eventUpTo(event: LogEvent, level: Level): LogEvent {
  const kept = upTo(event, EVENTS[event.kind], level);
  return level !== 'tools' && isOutputNote(event) ? ({ ...kept, text: '' } as LogEvent) : kept;
}

/** The client's own words on how a command ended. Without them a share would judge it otherwise. */
const EXIT_CODE = /exit code:? \d+/;

/**
 * An entry from which a share's labels may be made. Of tool output it keeps only what the model's
 * tables count as conversation, such as a commit's subject. So a fact that is added to entries
 * later stays behind until it is declared.
 */
export function withoutOutput(entry: Entry): Entry {
  const known = upTo(entry, SHARED, 'conversation');
  if (entry.kind !== 'result' && entry.kind !== 'output' && !isOutputNote(entry)) return known;
  const kept = bareEntry(known as unknown as LogEvent);
  for (const name in SHARED) Reflect.set(kept, name, Reflect.get(known, name));
  // The person's answers and the task list are conversation, though a result brings them.
  const { answers, todos, hasTodos, heldBack, objects, commit, gist } = known;
  // Facts are worked out from `output`, which itself is never written to a file.
  const output = known.output && { ...known.output, error: undefined, lastWords: undefined };
  const verdict = entry.note === 'report' ? EXIT_CODE.exec(gist)?.[0] : undefined;
  return {
    ...kept,
    answers,
    todos,
    hasTodos,
    heldBack,
    objects,
    output,
    gist: commit ? gist : (verdict ?? ''),
  };
}

/** The entry of an event that stands in for a stored one. */
export const entryInPlaceOf = (stored: Entry, event: LogEvent): Entry => ({
  ...entryOf(event),
  bookmark: stored.bookmark,
});
