/** What a reader makes of a log. Nothing here names a vendor. Events are stored as JSON. */

import type { Drawn, Shared } from './shared';

export interface EventBase {
  /** From the log's own ids. Equal ids in joined threads are one event. */
  id: string;
  /** The event before this one in the model's history. An id that is never found is inferred. */
  parent: string | null;
  /** Set when the reader had to guess `parent`. */
  inferred?: true;
  /** Epoch milliseconds. */
  time?: number;
  /** For logs that rewrite a record: the highest revision of an id stands in the first one's place. */
  revision?: number;
  /** The log's own position, where other files refer to it (`ThreadParent.beforeOrdinal`). */
  ordinal?: number;
  usage?: Usage;
  /** On every prompt that knows it, and on any event where it changes. */
  place?: Place;
  /** The agent stopped here and gave control back. */
  endsTurn?: true;
  /** The log itself says that this starts a second way on from its parent. */
  opensBranch?: true;
  /** The person hid this from the model, so it stays out of briefs and session files. */
  private?: true;
  /** Set on every event that came in a share file. */
  shared?: Shared;
}

export interface Usage {
  /** Names the model call. Of equal keys, only the largest output counts. */
  key: string;
  /** The whole context sent, cached tokens included. */
  input: number;
  output: number;
  model?: string;
  costUsd?: number;
}

export interface Place {
  folder?: string;
  branch?: string;
  commit?: string;
}

/** Images cannot be redacted, so only their type and size are kept. */
export interface Image {
  mediaType: string;
  bytes: number;
}

/**
 * `typed` and `queued` count as prompts. `command` is a slash command for the model, `local` one
 * that the client handles, `shell` a command the person ran, and `plan` an approved plan handed on.
 */
export type InputKind = 'typed' | 'queued' | 'command' | 'local' | 'shell' | 'plan';

/** A human input, or a subagent's task. Each opens a turn. */
export interface PromptEvent extends EventBase {
  kind: 'prompt';
  input: InputKind;
  /** The person's words, without injected context. */
  text: string;
  /** What to label the turn by, where `text` opens with something else (an expanded skill). */
  headline?: string;
  images?: Image[];
}

export interface ProseEvent extends EventBase {
  kind: 'reply' | 'thinking';
  text: string;
}

export type ToolMeaning =
  'read' | 'edit' | 'run' | 'search' | 'fetch' | 'delegate' | 'plan' | 'ask' | 'todo' | 'other';

/** One top-level argument of a call. `json` marks a value that was not a string. */
export interface Argument {
  name: string;
  value: string;
  json?: true;
}

/** Holds `patch` (unified hunks), or `before` and `after`. A file may have several in one call. */
export interface FileChange {
  path: string;
  action: 'create' | 'update' | 'delete';
  before?: string;
  after?: string;
  patch?: string;
}

export interface Choice {
  label: string;
  description?: string;
}

export interface Question {
  text: string;
  options: Choice[];
}

export interface Todo {
  id?: string;
  text?: string;
  status?: 'pending' | 'active' | 'done' | 'removed';
}

/** Replaces the whole list, or patches and adds items by id. */
export interface TodoChange {
  replace: boolean;
  items: Todo[];
}

export interface CallEvent extends EventBase {
  kind: 'call';
  callId: string;
  tool: string;
  meaning: ToolMeaning;
  /** What it acts on: the path read or edited, the command, the pattern, the URL, a task's title. */
  subject: string;
  args: Argument[];
  /** The `callId` of the script that made this call. Such calls are counted apart. */
  within?: string;
  changes?: FileChange[];
  questions?: Question[];
  /** The plan put up for approval, or the task given to a subagent. */
  text?: string;
  todos?: TodoChange;
}

/** `error` and `denied` count as failed calls. `failed` is a failure that the log does not flag. */
export type ResultStatus = 'ok' | 'error' | 'denied' | 'failed' | 'cancelled';

export interface ResultEvent extends EventBase {
  kind: 'result';
  callId: string;
  status: ResultStatus;
  text: string;
  durationMs?: number;
  images?: Image[];
  /** What the person said when they denied the call. */
  feedback?: string;
  /** By the index of the call's questions; empty where one went unanswered. */
  answers?: string[];
  /** Stands in for the call's changes, where the result knows them better. */
  changes?: FileChange[];
  todos?: TodoChange;
  /** The id or alias of the subagent thread that the call started. */
  thread?: string;
  /** The work goes on in the background; a `report` note brings the outcome. */
  background?: true;
  /** The id of the `output` event with the whole text, where this is only a preview. */
  fullOutput?: string;
}

export interface CompactionEvent extends EventBase {
  kind: 'compaction';
  /** The summary. Empty where it is encrypted or follows as a `summary` note. */
  text: string;
  tokensBefore?: number;
  /** The first earlier event that stayed in the context. */
  keptFrom?: string;
}

export type NoteKind =
  | 'interrupt'
  | 'error'
  | 'summary'
  | 'branch-summary'
  | 'report'
  | 'command-output'
  | 'observation'
  | 'decision'
  | 'approval'
  | 'connection'
  | 'artifact'
  | 'info'
  | 'unknown';

export interface NoteEvent extends EventBase {
  kind: 'note';
  note: NoteKind;
  text: string;
  /** For a `report`: the background call that it answers. */
  callId?: string;
}

/** A node of a ready-made tree. Its `parent` is the topic above it, and null under the root. */
export interface TopicEvent extends EventBase {
  kind: 'topic';
  label: string;
  text: string;
  /** The node's id in its source, for exporting it again. */
  sourceId?: string;
  /** The source's own fields on the node, as JSON, for the same purpose. */
  metadata?: string;
  /** Resume text that came with the tree. */
  briefs?: { continue: string; fork: string };
}

/** Tool output that the agent kept in a file of its own. It stands outside the chain. */
export interface OutputEvent extends EventBase {
  kind: 'output';
  text: string;
}

/** Never shown: holds a place in the chain, or carries `usage`, `place` or `endsTurn`. */
export interface LinkEvent extends EventBase {
  kind: 'link';
  /** A label that the person gave another event inside the agent. Empty text clears it. */
  bookmark?: { event: string; text: string };
  /** From here on the model saw `text`, or nothing, for the `count` events that end with `event`. */
  rewrite?: { event: string; count: number; text?: string };
  /** It only carries a node of a shared tree, and stands outside the chain. */
  drawn?: Drawn;
}

export type LogEvent =
  | PromptEvent
  | ProseEvent
  | CallEvent
  | ResultEvent
  | CompactionEvent
  | NoteEvent
  | TopicEvent
  | OutputEvent
  | LinkEvent;
