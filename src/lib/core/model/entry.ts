import type {
  EventBase,
  FileChange,
  InputKind,
  LogEvent,
  NoteKind,
  ResultStatus,
  ToolMeaning,
} from './events';
import type { Origin } from './origin';
import type { Drawn } from './shared';

export interface ChangeSummary {
  path: string;
  action: FileChange['action'];
  added: number;
  removed: number;
}

/** What a test or build printed about itself. */
export interface Tally {
  passed: number;
  failed: number;
}

/** A question by its labels alone. */
export interface QuestionSummary {
  text: string;
  options: string[];
}

/** The skeleton of an event: enough to draw the tree, made from the event after redaction. */
export interface Entry extends Omit<EventBase, 'shared'> {
  kind: LogEvent['kind'];
  /** One short line: the start of the text, a call's subject, or that of the commit it made. */
  gist: string;
  input?: InputKind;
  note?: NoteKind;
  callId?: string;
  within?: string;
  tool?: string;
  meaning?: ToolMeaning;
  /** Equal for calls with the same tool and arguments. */
  signature?: string;
  /** The start of the task that a call delegates, to find a subagent that names no call. */
  task?: string;
  status?: ResultStatus;
  durationMs?: number;
  background?: true;
  thread?: string;
  fullOutput?: string;
  changes?: ChangeSummary[];
  tokensBefore?: number;
  tally?: Tally;
  /** The commit that a command's output says it made. */
  commit?: string;
  /** Asked by a tool, or found at the end of a reply. */
  questions?: QuestionSummary[];
  answers?: string[];
  hasTodos?: true;
  bookmark?: { event: string; text: string };
  /** Its event edits what the model sees of another. */
  rewrites?: true;
  /** Its event holds a placeholder. */
  hasRemoved?: true;
  origin?: Origin;
  /** In a shared tree: the id of the node that shows it. */
  node?: string;
  drawn?: Drawn;
}

/** Parsed entries come in hundreds of shapes. Code that walks them is several times faster on one. */
export function inOneShape(entry: Entry): Entry {
  const no = undefined;
  // prettier-ignore
  const blank: Record<keyof Entry, unknown> = {
    id: no, parent: no, kind: no, gist: no, time: no, inferred: no, revision: no, ordinal: no,
    usage: no, place: no, endsTurn: no, opensBranch: no, private: no, input: no, note: no,
    callId: no, within: no, tool: no, meaning: no, signature: no, task: no, status: no,
    durationMs: no, background: no, thread: no, fullOutput: no, changes: no, tokensBefore: no,
    tally: no, commit: no, questions: no, answers: no, hasTodos: no, bookmark: no, origin: no,
    rewrites: no, hasRemoved: no, node: no, drawn: no,
  };
  return Object.assign(blank, entry);
}
