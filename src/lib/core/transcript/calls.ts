import { presentState } from '../library/recency';
import type { CallEvent, NoteEvent, OutputEvent, ResultEvent, Todo } from '../model/events';
import type { ToolMeaning } from '../model/kinds';
import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import { relativePath } from '../tree/work';
import { changesOf, durationOf } from '../facts/call-results';
import { withTexts } from './todos';

export type CallStatus =
  | 'completed'
  | 'failed'
  | 'blocked'
  | 'cancelled'
  | 'running'
  | 'background'
  | 'no result'
  | 'outcome unknown';

/** A call in one line, from the skeleton alone. */
export interface CallLine {
  id: string;
  tool: string;
  meaning: ToolMeaning;
  subject: string;
  /** What the agent said it was for. */
  purpose?: string;
  status: CallStatus;
  durationMs?: number;
  added?: number;
  removed?: number;
  /** A script made it. */
  nested?: true;
}

export interface CallBody {
  call: CallEvent;
  result?: ResultEvent;
  todos: Todo[];
  /** The stored whole output, else the result's text. */
  output: string;
  /** The log holds only the start of the output, and the file with the rest was not imported. */
  partial: boolean;
  /** The outcome of background work. */
  report?: string;
}

const STATUSES = {
  ok: 'completed',
  error: 'failed',
  failed: 'failed',
  denied: 'blocked',
  cancelled: 'cancelled',
  unknown: 'outcome unknown',
} as const;

function statusOf(
  { spans, summary }: Session,
  { result, report, node = '' }: LinkedEvent,
): CallStatus {
  if (!result || (result.entry.running && !result.entry.background)) {
    // A call at which an old log breaks off has long since stopped.
    const isRunning = spans.get(node)?.node.running && presentState(summary, Date.now());
    return isRunning ? 'running' : result ? 'outcome unknown' : 'no result';
  }
  const { status = 'ok', background } = result.entry;
  return status === 'ok' && background && !report ? 'background' : STATUSES[status];
}

export function callLine(session: Session, call: LinkedEvent): CallLine {
  const { id, tool = '', meaning = 'other', gist, within, purpose } = call.entry;
  const line: CallLine = {
    id,
    tool: tool.replace(/^mcp__/, '').replace('__', ' '),
    meaning,
    subject: meaning === 'run' ? gist : relativePath(gist, session.summary.folder),
    purpose: purpose || undefined,
    status: statusOf(session, call),
    // Some agents write a call and its result at one moment, which times nothing.
    durationMs: durationOf(call) || undefined,
    nested: within ? true : undefined,
  };
  for (const { added, removed } of changesOf(call)) {
    line.added = (line.added ?? 0) + added;
    line.removed = (line.removed ?? 0) + removed;
  }
  return line;
}

export async function loadCall(
  session: Session,
  linked: LinkedEvent,
  load: LoadEvents,
): Promise<CallBody> {
  const one = async <Event>(event: LinkedEvent | undefined): Promise<Event | undefined> =>
    event && ((await load([event]))[0] as Event);
  const fullOutput = linked.result?.entry.fullOutput;
  const [call, result, report, stored] = await Promise.all([
    one<CallEvent>(linked),
    one<ResultEvent>(linked.result),
    one<NoteEvent>(linked.report),
    one<OutputEvent>(session.events.get(fullOutput ?? '')),
  ]);
  const todos = (result?.todos ?? call?.todos)?.items;
  return {
    todos: todos ? await withTexts(todos, linked, load) : [],
    call: call as CallEvent,
    result: result && { ...result, text: '' },
    output: (stored ?? result)?.text.trimEnd() ?? '',
    partial: !!fullOutput && !stored,
    report: report?.text,
  };
}
