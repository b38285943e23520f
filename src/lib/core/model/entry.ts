import { EVENTS, type EventKind, type LogEvent, type TodoChange } from './events';
import type { InEntry, Table, ValueOf } from './field';
import type { Output, ScriptCommand } from './facts';
import type { Origin } from './origin';
import { SHARED, type Shared } from './shared';

/** The event fields that an entry repeats: those without text, and those marked `inEntry`. */
type CopiedField = {
  [Kind in EventKind]: {
    [
      Name in keyof (typeof EVENTS)[Kind]
    ]: (typeof EVENTS)[Kind][Name] extends infer Declared extends InEntry & Table[string]
      ? [Name, ValueOf<Declared>]
      : never;
  }[keyof (typeof EVENTS)[Kind]];
}[EventKind];
type Copied = { [Each in CopiedField as Each[0]]?: Each[1] };

/** What is worked out from an event's text, beside `Shared`. */
interface Derived {
  /** One short line: the start of the text, a call's subject, or a failed call's message. */
  gist: string;
  /** A prompt's request without paths and pasted output, where that differs from `gist`. */
  request?: string;
  /** What a reply reports, what it turns to next, and what it says is left to do. */
  outcome?: string;
  intent?: string;
  left?: string[];
  /** What the agent said that a call was for. */
  purpose?: string;
  tool?: string;
  /** The start of the task that a call delegates, to find a subagent that names no call. */
  task?: string;
  answers?: string[];
  /** For `core/facts` alone: a shell call's folder and commands, and what its output says. */
  folder?: string;
  script?: ScriptCommand[];
  output?: Output;
  /** Why a result's call never ran, by its error message. */
  heldBack?: 'called-off' | 'blocked';
  /** The user refused its call, and said why. */
  objects?: true;
  hasTodos?: true;
  /** With each item's text shortened. */
  todos?: TodoChange;
  /** A prompt that tells the agent that it did wrong. */
  corrects?: true;
  /** A prompt's words for having undone the agent's work: "I reverted your changes". */
  undid?: string;
  /** Its event edits what the model sees of another. */
  rewrites?: true;
  /** Its event holds a placeholder. */
  hasRemoved?: true;
  origin?: Origin;
}

/** The skeleton of an event: enough to draw the tree, made from the event after redaction. */
export type Entry = Pick<LogEvent, 'kind' | 'id' | 'parent'> & Copied & Shared & Derived;

const copiedNames = (table: Table): string[] =>
  Object.keys(table).filter((name) => table[name]?.inEntry);

const COPIED = new Map(Object.entries(EVENTS).map(([kind, table]) => [kind, copiedNames(table)]));

/** An entry with the fields that it repeats from its event, and nothing derived yet. */
export function bareEntry(event: LogEvent): Entry {
  const entry: Record<string, unknown> = { kind: event.kind, gist: '' };
  for (const name of COPIED.get(event.kind) ?? []) {
    const value = event[name as keyof LogEvent];
    if (value !== undefined) entry[name] = value;
  }
  return entry as unknown as Entry;
}

// prettier-ignore
const DERIVED: Record<keyof Derived, 0> = {
  gist: 0, tool: 0, task: 0, answers: 0, hasTodos: 0, todos: 0, corrects: 0, undid: 0,
  request: 0, outcome: 0, intent: 0, left: 0, purpose: 0, objects: 0,
  folder: 0, script: 0, output: 0, heldBack: 0, rewrites: 0, hasRemoved: 0, origin: 0,
};

const BLANK = Object.fromEntries(
  ['kind', ...[...COPIED.values()].flat(), ...Object.keys({ ...SHARED, ...DERIVED })].map(
    (name) => [name, undefined],
  ),
);

/** Parsed entries come in hundreds of shapes. Code that walks them is several times faster on one. */
export const inOneShape = (entry: Entry): Entry => Object.assign({ ...BLANK }, entry);
