import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import type { TreeNode } from '../model/tree';
import { cutAt, lineTo, spanOf } from '../tree/cut';
import { loadBodies } from '../resume/source';
import { callsIn, relativePath, type Call } from '../tree/work';
import { shorten } from '../text/shorten';
import { factsOf } from '../facts/calls';
import { changedFiles, type ChangedFile, type Stretch } from '../files/changed';
import { pointAfter } from '../files/timeline';

export type NodeName = Pick<TreeNode, 'id' | 'number' | 'label'>;

export interface ComparedFile extends ChangedFile {
  /** `diff` holds only the start of a long diff. */
  isCut: boolean;
  /** The other side changed it too. */
  onBothSides: boolean;
}

/** What happened on the way from where the two part to one of them. Subagents' work counts. */
export interface Side {
  node: NodeName;
  prompts: { node?: string; number?: string; text: string }[];
  /** Each with its net diff. */
  files: ComparedFile[];
  /** The most used first. */
  tools: { tool: string; calls: number; failed: number }[];
  failures: { node?: string; tool: string; subject: string; denied: boolean; message: string }[];
  calls: number;
  /** The main line's own. */
  outputTokens: number;
  /** From its first event to its last, pauses included. */
  durationMs?: number;
  lastReply?: string;
}

export interface Comparison {
  /** `a-first`: B goes on from A, so A's side is empty. */
  relation: 'same' | 'a-first' | 'b-first' | 'branches';
  /** The last node that both histories hold. None where they differ from the first message. */
  partsAt?: NodeName;
  a: Side;
  b: Side;
}

/** Text is loaded for the latest of each. Counts always cover everything. */
const MOST_TEXTS = 300;
const LONGEST_TEXT = 2000;
const LONGEST_DIFF = 40_000;

const nameOf = ({ id, number, label }: TreeNode): NodeName => ({ id, number, label });

const didFail = ({ call, result }: Call): boolean =>
  result?.entry.status === 'denied' || Boolean(result && factsOf(call).failure);

async function filesOf(
  session: Session,
  load: LoadEvents,
  stretch: Stretch,
): Promise<ComparedFile[]> {
  return (await changedFiles(session, load, stretch)).map((file) => {
    const isCut = file.diff.length > LONGEST_DIFF;
    const diff = isCut ? file.diff.slice(0, file.diff.lastIndexOf('\n', LONGEST_DIFF)) : file.diff;
    return { ...file, diff, isCut, onBothSides: false };
  });
}

function toolsOf(calls: Call[]): Side['tools'] {
  const tools = new Map<string, Side['tools'][number]>();
  for (const one of calls) {
    const { tool = '' } = one.call.entry;
    const { calls: count = 0, failed = 0 } = tools.get(tool) ?? {};
    tools.set(tool, { tool, calls: count + 1, failed: failed + Number(didFail(one)) });
  }
  return [...tools.values()].sort((a, b) => b.calls - a.calls);
}

async function sideOf(
  session: Session,
  load: LoadEvents,
  node: TreeNode,
  line: LinkedEvent[],
  shared: number,
): Promise<Side> {
  const events = line.slice(shared).filter(({ entry }) => !entry.private);
  // A call belongs to the side on which it ended, even where it began before the two part.
  const settled = new Set(
    callsIn(session, line.slice(0, shared)).flatMap(({ call, result }) => (result ? [call] : [])),
  );
  const own = new Set(events);
  const calls = callsIn(session, line).filter(
    ({ call, result, delegated }) =>
      !call.entry.private && !settled.has(call) && (delegated || result || own.has(call)),
  );
  const prompts = events.filter(({ entry }) => entry.kind === 'prompt' || entry.kind === 'topic');
  const failed = calls.filter(didFail);
  const reply = events.findLast(({ entry }) => entry.kind === 'reply');
  const bodies = await loadBodies(load, [
    ...prompts.slice(-MOST_TEXTS),
    ...failed.slice(-MOST_TEXTS).map(({ result }) => result),
    reply,
  ]);
  const times = events.flatMap(({ entry }) => entry.time ?? []).sort((a, b) => a - b);
  const { folder } = cutAt(session, node.id, 'continue').place;
  return {
    node: nameOf(node),
    prompts: prompts.map((prompt) => ({
      node: prompt.node,
      number: session.spans.get(prompt.node ?? '')?.node.number,
      text: shorten(bodies.text(prompt), LONGEST_TEXT),
    })),
    files: await filesOf(session, load, {
      from: pointAfter(session, line[shared - 1]),
      to: pointAfter(session, line.at(-1)),
    }),
    tools: toolsOf(calls),
    failures: failed.map(({ call, result }) => ({
      node: call.node,
      tool: call.entry.tool ?? '',
      subject: relativePath(call.entry.gist, folder),
      denied: result?.entry.status === 'denied',
      message: shorten(
        result?.entry.status === 'denied'
          ? (bodies.of(result, 'result')?.feedback ?? '')
          : (factsOf(call).check?.error ?? bodies.text(result)),
        300,
      ),
    })),
    calls: calls.length,
    outputTokens: events.reduce((sum, { spent }) => sum + spent, 0),
    durationMs: times.length ? (times.at(-1) ?? 0) - (times[0] ?? 0) : undefined,
    lastReply: reply && shorten(bodies.text(reply), LONGEST_TEXT),
  };
}

/** Compares the ends of two nodes, on one line or on two branches. */
export async function compareNodes(
  session: Session,
  load: LoadEvents,
  a: string,
  b: string,
): Promise<Comparison> {
  const [spanA, spanB] = [spanOf(session, a), spanOf(session, b)];
  const [lineA, lineB] = [lineTo(spanA.last), lineTo(spanB.last)];
  let shared = 0;
  while (lineA[shared] && lineA[shared] === lineB[shared]) shared++;
  const [aEnds, bEnds] = [shared === lineA.length, shared === lineB.length];
  const parting = lineA.slice(0, shared).findLast(({ node }) => node)?.node;
  const partsAt = aEnds ? spanA : bEnds ? spanB : session.spans.get(parting ?? '');
  const [sideA, sideB] = await Promise.all([
    sideOf(session, load, spanA.node, lineA, shared),
    sideOf(session, load, spanB.node, lineB, shared),
  ]);
  const inA = new Map(sideA.files.map((file) => [file.path, file]));
  for (const file of sideB.files) {
    const twin = inA.get(file.path);
    if (twin) twin.onBothSides = file.onBothSides = true;
  }
  return {
    relation: aEnds ? (bEnds ? 'same' : 'a-first') : bEnds ? 'b-first' : 'branches',
    partsAt: partsAt && nameOf(partsAt.node),
    a: sideA,
    b: sideB,
  };
}
