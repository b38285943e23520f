/** What a reader makes of a log. Nothing here names a vendor. Events are stored as JSON. */

import {
  boolean,
  choice,
  flag,
  id,
  inEntry,
  list,
  nullable,
  number,
  optional,
  record,
  text,
  time,
  type Infer,
  type Table,
  type ValueOf,
} from './field';
import { FILE_ACTIONS, INPUT_KINDS, TOOL_MEANINGS } from './kinds';
import { DRAWN, SHARED } from './shared';

const USAGE = {
  /** Names the model call. Of equal keys, only the largest output counts. */
  key: id(),
  /** The whole context sent, cached tokens included. */
  input: number(),
  /** Reasoning is included, unless `reasoningApart` is set. */
  output: number(),
  /** Input that no cache held or took. Where it is set, a missing cache count is 0. */
  freshInput: optional(number()),
  cacheRead: optional(number()),
  /** Written to the cache for the usual five minutes, or for a time that the log does not give. */
  cacheWrite: optional(number()),
  /** Written to the cache for an hour. These are not part of `cacheWrite`. */
  cacheWriteHour: optional(number()),
  reasoning: optional(number()),
  reasoningApart: flag(),
  model: optional(text('outline')),
  costUsd: optional(number()),
};

export const PLACE = {
  folder: optional(text('outline')),
  branch: optional(text('outline')),
  commit: optional(text('outline')),
};

const COMMON = {
  /** From the log's own ids. Equal ids in joined threads are one event. */
  id: id(),
  /** The event before this one in the model's history. An id that is never found is inferred. */
  parent: nullable(id('rebuilt')),
  /** Set when the reader had to guess `parent`. */
  inferred: flag(),
  time: optional(time()),
  /** For logs that rewrite a record: the highest revision of an id stands in the first one's place. */
  revision: optional(number('library')),
  /** The log's own position, where other files refer to it (`ThreadParent.beforeOrdinal`). */
  ordinal: optional(number('library')),
  usage: optional(inEntry(record('outline', USAGE))),
  /** On every prompt that knows it, and on any event where it changes. */
  place: optional(inEntry(record('outline', PLACE))),
  /** The agent stopped here and gave control back. */
  endsTurn: flag(),
  /** The log itself says that this starts a second way on from its parent. */
  opensBranch: flag(),
  /** The person hid this from the model, so it stays out of briefs and session files. */
  private: flag(),
  /** Set on every event that came in a share file. */
  shared: optional(record('library', SHARED)),
};

/** Images cannot be redacted, so only their type and size are kept. */
const IMAGE = { mediaType: text('conversation'), bytes: number() };
const images = optional(list(record('conversation', IMAGE)));

/** Material that the person put into a message. `name` is a file's path, or the log's label. */
const MATERIAL = {
  source: choice(['pasted', 'attached']),
  name: optional(text('conversation')),
  text: text('conversation'),
};

/** Text that the client gave the model. An `expansion` is the body of a command, a skill or an `@file`. */
const CONTEXT = {
  source: choice(['expansion', 'injected']),
  name: optional(text('library')),
  text: text('library'),
};
const context = optional(list(record('library', CONTEXT)));

/** One top-level argument of a call. `json` marks a value that was not a string. */
const ARGUMENT = { name: text('tools'), value: text('tools'), json: flag() };

/** Holds `patch`, or `before` and `after`, or all three. A file may have several in one call. */
const FILE_CHANGE = {
  path: text('outline'),
  action: choice(FILE_ACTIONS),
  /** The exact text that was replaced. Without it, `after` is the whole file. Empty: place unknown. */
  before: optional(text('tools')),
  after: optional(text('tools')),
  /** A line above `before`, from which the search for it starts. */
  below: optional(text('tools')),
  /** Every occurrence of `before` was replaced. */
  replaceAll: flag(),
  /**
   * Unified hunks. Beside `after` they serve only to show and count lines, because their white
   * space may differ from the file's. They stand on a file's first change and cover all of them.
   */
  patch: optional(text('tools')),
  /** The whole file before the call, where the log has it. It stands on the file's first change. */
  original: optional(text('tools')),
  /** `original` is left out, because it equals what the earlier events of this history left. */
  originalKnown: flag(),
  /** On a `delete`: the file lives on at this path, where the call's next changes apply to it. */
  movedTo: optional(text('outline')),
};
const changes = optional(list(record('outline', FILE_CHANGE)));

/** `text` is kept only where the result's own text does not give it. */
const WHOLE_FILE = { path: text('tools'), numbered: flag(), text: optional(text('tools')) };

const CHOICE = { label: text('conversation'), description: optional(text('conversation')) };
const QUESTION = { text: text('conversation'), options: list(record('conversation', CHOICE)) };

const TODO = {
  id: optional(text('conversation')),
  text: optional(text('conversation')),
  status: optional(choice(['pending', 'active', 'done', 'removed'])),
};
/** Replaces the whole list, or patches and adds items by id. */
const TODO_CHANGE = { replace: boolean(), items: list(record('conversation', TODO)) };
const todos = optional(record('conversation', TODO_CHANGE));

/** The fields of each kind of event. */
export const EVENTS = {
  /** A human input, or a subagent's task. Each opens a turn. */
  prompt: {
    ...COMMON,
    input: choice(INPUT_KINDS),
    /** The person's own words. Empty where they only pasted or attached something. */
    text: text('conversation'),
    material: optional(list(record('conversation', MATERIAL))),
    context,
    /** What to label the turn by, where `text` opens with something else (an expanded skill). */
    headline: optional(text('conversation')),
    /** It was sent in plan mode, where the agent may not edit until a plan is approved. */
    inPlanMode: flag('library'),
    /** Another thread's agent sent it, in the user's place. */
    relayed: flag(),
    images,
  },
  reply: {
    ...COMMON,
    text: text('conversation'),
    /** A plan put up for approval without a call. The next prompt takes it or not. */
    isPlan: flag(),
  },
  thinking: { ...COMMON, text: text('conversation') },
  call: {
    ...COMMON,
    callId: id(),
    tool: text('outline'),
    meaning: choice(TOOL_MEANINGS),
    /** What it acts on: the path read or edited, the command, the pattern, the URL, a task's title. */
    subject: text('tools'),
    /** What the agent said the call was for. */
    purpose: optional(text('tools')),
    /** Where a command ran, if the call names a folder. Otherwise it ran in `place.folder`. */
    folder: optional(text('tools')),
    args: list(record('tools', ARGUMENT)),
    /** The `callId` of the script that made this call. Such calls are counted apart. */
    within: optional(id()),
    changes,
    questions: optional(list(record('conversation', QUESTION))),
    /** The plan put up for approval, or the task given to a subagent. */
    text: optional(text('conversation')),
    todos,
  },
  result: {
    ...COMMON,
    callId: id(),
    /**
     * `error` and `denied` count as failed calls. `failed` is a failure that the log does not flag.
     * With `unknown`, the call is over and the log does not say how it went.
     */
    status: choice(['ok', 'error', 'denied', 'failed', 'cancelled', 'unknown']),
    text: text('tools'),
    durationMs: optional(number()),
    /** Only where the log gives it. */
    exitCode: optional(number()),
    /** The log shows neither the exit code nor whether it was 0, so `ok` proves nothing. */
    exitUnknown: flag(),
    /** With `exitUnknown`: the command is known to have ended by itself, and this is all its output. */
    exited: flag(),
    /** There is no outcome yet. If one comes, it is a revision of this result. */
    running: flag(),
    /** When a background command's end was logged, where this revision keeps the time of its start. */
    endedAt: optional(time()),
    /** The call read a whole file. Get its text with `wholeFileOf`. */
    wholeFile: optional(record('tools', WHOLE_FILE)),
    images,
    /** What the person said when they denied the call. */
    feedback: optional(text('conversation')),
    /** By the index of the call's questions; empty where one went unanswered. */
    answers: optional(list(text('conversation'))),
    /** Stands in for the call's changes, where the result knows them better. */
    changes,
    todos,
    /** The id or alias of the subagent thread that the call started. */
    thread: optional(id()),
    /** The work goes on in the background; a `report` note brings the outcome. */
    background: flag(),
    /** The id of the `output` event with the whole text, where this is only a preview. */
    fullOutput: optional(id('rebuilt')),
  },
  compaction: {
    ...COMMON,
    /** The summary. Empty where it is encrypted or follows as a `summary` note. */
    text: text('conversation'),
    tokensBefore: optional(number()),
    /** The first earlier event that stayed in the context. */
    keptFrom: optional(id()),
  },
  note: {
    ...COMMON,
    // prettier-ignore
    note: choice([
      'interrupt', 'error', 'summary', 'branch-summary', 'report', 'command-output', 'observation',
      'decision', 'approval', 'connection', 'artifact', 'pull-request', 'interjection', 'info',
      'unknown',
    ]),
    /**
     * For a `pull-request`, its address. For an `interjection`, what the person typed while the agent
     * worked, where the log holds no message of its own for it. It opens no turn.
     */
    text: text('conversation'),
    /** For a `report`: the background call that it answers. */
    callId: optional(id()),
  },
  /** A node of a ready-made tree. Its `parent` is the topic above it, and null under the root. */
  topic: {
    ...COMMON,
    label: text('outline'),
    text: text('conversation'),
    /** The node's id in its source, for exporting it again. */
    sourceId: optional(text('library')),
    /** The source's own fields on the node, as JSON, for the same purpose. */
    metadata: optional(text('library')),
    /** Resume text that came with the tree. */
    briefs: optional(
      record('rebuilt', { continue: text('conversation'), fork: text('conversation') }),
    ),
  },
  /** Tool output that the agent kept in a file of its own. It stands outside the chain. */
  output: { ...COMMON, text: text('tools') },
  /** Never shown: holds a place in the chain, or carries `usage`, `place` or `endsTurn`. */
  link: {
    ...COMMON,
    /** Context that the log records apart from the prompt or call that it belongs to. */
    context,
    /** Set with an `expansion`, so that its event is found without reading every link. */
    expands: flag('library'),
    /** A label that the person gave another event inside the agent. Empty text clears it. */
    bookmark: optional(inEntry(record('library', { event: id(), text: text('library') }))),
    /** From here on the model saw `text`, or nothing, for the `count` events that end with `event`. */
    rewrite: optional(
      record('library', { event: id(), count: number(), text: optional(text('library')) }),
    ),
    /** A file that the client found changed by something other than the agent's edits. */
    foundChanged: optional(inEntry(text('tools'))),
    /** It only carries a node of a shared tree, and stands outside the chain. */
    drawn: optional(inEntry(record('library', DRAWN))),
  },
} satisfies Record<string, Table>;

export type EventKind = keyof typeof EVENTS;
export const EVENT_KINDS = Object.keys(EVENTS) as EventKind[];

export type EventOf<Kind extends EventKind> = {
  [Each in Kind]: { kind: Each } & Infer<(typeof EVENTS)[Each]>;
}[Kind];

export type LogEvent = EventOf<EventKind>;
export type PromptEvent = EventOf<'prompt'>;
export type CallEvent = EventOf<'call'>;
export type ResultEvent = EventOf<'result'>;
export type CompactionEvent = EventOf<'compaction'>;
export type NoteEvent = EventOf<'note'>;
export type TopicEvent = EventOf<'topic'>;
export type OutputEvent = EventOf<'output'>;
export type LinkEvent = EventOf<'link'>;

export type Usage = Infer<typeof USAGE>;
export type Place = Infer<typeof PLACE>;
export type Image = Infer<typeof IMAGE>;
export type Material = Infer<typeof MATERIAL>;
export type Context = Infer<typeof CONTEXT>;
export type Argument = Infer<typeof ARGUMENT>;
export type FileChange = Infer<typeof FILE_CHANGE>;
export type Choice = Infer<typeof CHOICE>;
export type Question = Infer<typeof QUESTION>;
export type Todo = Infer<typeof TODO>;
export type TodoChange = Infer<typeof TODO_CHANGE>;
export type ResultStatus = ValueOf<typeof EVENTS.result.status>;
export type NoteKind = ValueOf<typeof EVENTS.note.note>;

/** Tells the revisions of one event apart. */
export const versionKey = ({ id, revision }: Pick<LogEvent, 'id' | 'revision'>): string =>
  revision ? `${id}@${revision}` : id;
