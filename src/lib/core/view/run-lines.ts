import { presentState } from '../library/recency';
import type { MarkedNode } from '../annotations/apply';
import type { NoteKind } from '../model/events';
import type { SessionSummary } from '../model/summary';
import { formatDuration, plural } from '../text/format';
import type { CallStatus } from '../transcript/calls';
import { NOTE_TITLES } from '../transcript/titles';
import { asideOf, pillsOf, stepRange, turnRange } from './badges';
import type { Row } from './project';
import type { RunFacts, RunFactsByNode } from './run-facts';

/** One line of the Run view, ready to draw, print or copy. */
export interface RunLine {
  /** A call's is the id of its event. */
  key: string;
  /** `working` is the open end of an unfinished run, and `total` the close of a finished one. */
  kind: 'node' | 'prose' | 'call' | 'working' | 'total';
  depth: number;
  /** "Tool group", "Final answer", a tool's name; empty for a prompt or a topic. */
  title: string;
  text: string;
  number?: string;
  /** A few words after the text. */
  note?: string;
  repeated?: boolean;
  status?: CallStatus;
  duration?: string;
  /** The node that it belongs to. */
  node: MarkedNode;
  /** Set where the line is that node. */
  row?: Row;
}

const OWN_ROWS = new Set<NoteKind | undefined>([
  'decision',
  'observation',
  'approval',
  'connection',
  'artifact',
  'error',
]);

const proseTitle = ({ opens, closes }: RunFacts): string =>
  closes ? 'Final answer' : opens ? 'Understanding request' : 'Narration';

function titleOf({ kind, mark }: MarkedNode, facts: RunFacts): string {
  if (mark?.added) return '';
  if (kind === 'work') return 'Tool group';
  if (kind === 'subagent') return 'Delegated';
  if (kind === 'reply') return proseTitle(facts);
  if (kind === 'decision') return facts.isPlan ? 'Approval required' : 'Decision';
  if (kind === 'option') return 'Option';
  if (kind !== 'note' && kind !== 'compaction') return '';
  return facts.note && OWN_ROWS.has(facts.note) ? NOTE_TITLES[facts.note] : 'Note';
}

/** A group takes the first of these that any of its calls has. */
const PRESSING: CallStatus[] = [
  'running',
  'failed',
  'blocked',
  'no result',
  'cancelled',
  'background',
  'outcome unknown',
  'completed',
];

function statusOf(
  { running }: MarkedNode,
  { calls }: RunFacts,
  isPresent: boolean,
): CallStatus | undefined {
  if (running) return isPresent ? 'running' : 'no result';
  return calls && PRESSING.find((status) => calls.some((call) => call.status === status));
}

function noteOf({ node, parent, open }: Row): string {
  const { kind, aside, calls, failed, hint, turns, steps, taken } = node;
  if (kind === 'work' && !node.members) return '';
  const hidesCalls = !open && kind !== 'decision';
  return [
    turns && turnRange(turns),
    steps && stepRange(steps),
    aside !== parent?.node.aside && asideOf(node),
    taken && 'taken',
    hidesCalls && calls && plural(calls, 'call'),
    hidesCalls && failed && `${failed} failed`,
    ...(hidesCalls || kind === 'phase' ? pillsOf(node).map(({ text }) => text) : []),
    kind !== 'work' && kind !== 'option' && hint,
  ]
    .filter(Boolean)
    .join(' · ');
}

function addRow(lines: RunLine[], row: Row, facts: RunFacts, isPresent: boolean): void {
  const { node, depth } = row;
  const { id, label, number, workedMs } = node;
  if (facts.lead)
    lines.push({
      key: `${id}/lead`,
      kind: 'prose',
      depth,
      node,
      title: proseTitle(facts),
      text: facts.lead,
    });
  lines.push({
    key: `${id}/node`,
    kind: 'node',
    depth,
    node,
    row,
    number,
    title: titleOf(node, facts),
    text: label,
    note: noteOf(row),
    status: statusOf(node, facts, isPresent),
    duration:
      workedMs && (node.calls || node.kind === 'turn') ? formatDuration(workedMs) : undefined,
  });
  if (node.kind !== 'work') return;
  for (const { key, title, text, note, repeated, status, duration, nested } of facts.calls ?? []) {
    const under = depth + (nested ? 2 : 1);
    lines.push({
      key,
      kind: 'call',
      depth: under,
      node,
      title,
      text,
      note,
      repeated,
      status,
      duration,
    });
  }
}

/** The projection that all views share, with calls, lead-in prose and totals between its rows. */
export function runLines(
  rows: Row[],
  byNode: RunFactsByNode,
  summary: Pick<SessionSummary, 'state' | 'end'>,
  now = Date.now(),
): RunLine[] {
  // A log that breaks off looks the same a year later, when no agent is at work on it.
  const isPresent = Boolean(presentState(summary, now));
  const openEnd = isPresent ? 'working…' : 'the log ends here';
  const lines: RunLine[] = [];
  const unclosed: Row[] = [];
  function closeTo(depth: number): void {
    for (let row = unclosed.at(-1); row && row.depth >= depth; row = unclosed.at(-1)) {
      unclosed.pop();
      const { node } = row;
      const place = { depth: row.depth + 1, node, title: '' };
      const text = byNode.get(node.id)?.spending;
      if (node.tip && summary.state === 'working')
        lines.push({
          ...place,
          key: `${node.id}/working`,
          kind: 'working',
          text: openEnd,
          note: text,
        });
      else if (row.open && text)
        lines.push({ ...place, key: `${node.id}/total`, kind: 'total', text });
    }
  }
  for (const row of rows) {
    // A side branch comes after the run that it left.
    closeTo(
      row.node.kind === 'turn' && row.parent?.node.kind === 'turn' ? row.depth - 1 : row.depth,
    );
    addRow(lines, row, byNode.get(row.node.id) ?? {}, isPresent);
    if (row.node.kind === 'turn' || row.node.kind === 'subagent') unclosed.push(row);
  }
  closeTo(0);
  return lines;
}
