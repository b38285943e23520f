/** A whole file at one point, with the turn that wrote each line. */

import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import { shorten } from '../text/shorten';
import { countBefore, fileHistory } from './history';
import { linesOf, rowsBetween } from './hunks';
import { timeOf, type Point } from './timeline';

/** `earlier` lines were there when the log first showed the file. `outside` ones came unseen. */
type Writer = LinkedEvent | 'earlier' | 'outside';

export interface Author {
  kind: 'turn' | 'earlier' | 'outside';
  /** The step that made the edit, and its turn. */
  node?: string;
  step?: string;
  turn?: string;
  prompt?: string;
}

export interface WholeFile {
  lines: string[];
  /** Runs of lines, each with its index in `authors`. */
  runs: { from: number; author: number }[];
  authors: Author[];
}

const LONGEST_PROMPT = 600;

interface Blamed {
  lines: string[];
  writers: Writer[];
}

async function blamed(point: Point, load: LoadEvents, path: string): Promise<Blamed | undefined> {
  const { moments, versions } = await fileHistory(point.timeline, load, path);
  const end = countBefore(moments, timeOf(point));
  let [lines, writers]: [string[], Writer[]] = [[], []];
  let known: string | undefined;
  for (const [index, { asEdited }] of versions.slice(0, end + 1).entries()) {
    const moment = moments[index - 1];
    const source =
      moment?.kind === 'write' && moment.movedFrom
        ? await blamed(
            { ...point, event: point.timeline.events[moment.at - 1] },
            load,
            moment.movedFrom,
          )
        : undefined;
    if (source) ({ lines, writers } = source);
    if (asEdited === undefined || asEdited === known) continue;
    const isOwn =
      moment?.kind === 'edit'
        ? versions[index - 1]?.asEdited !== undefined
        : moment?.kind === 'write';
    const isFirst =
      known === undefined &&
      !moments.slice(0, index).some(({ kind }) => kind === 'edit' || kind === 'write');
    const writer = moment && isOwn ? moment.event : isFirst ? 'earlier' : 'outside';
    const now = linesOf(asEdited ?? '');
    const old = writers.values();
    writers = [];
    for (const { sign } of rowsBetween(lines, now)) {
      const kept = sign === '+' ? writer : (old.next().value as Writer);
      if (sign !== '-') writers.push(kept);
    }
    [lines, known] = [now, asEdited ?? ''];
  }
  return typeof versions[end]?.text === 'string' ? { lines, writers } : undefined;
}

/** Undefined unless the file is exact there. */
export async function wholeFileAt(
  point: Point,
  load: LoadEvents,
  path: string,
): Promise<WholeFile | undefined> {
  const file = await blamed(point, load, path);
  if (!file) return undefined;
  const { session } = point.timeline;
  const indexes = new Map([...new Set(file.writers)].map((writer, index) => [writer, index]));
  const authors = await Promise.all(
    [...indexes.keys()].map((writer) => authorOf(session, load, writer)),
  );
  const runs = file.writers.flatMap((writer, from) =>
    writer === file.writers[from - 1] ? [] : { from, author: indexes.get(writer) ?? 0 },
  );
  return { lines: file.lines.map((line) => line.replace(/\r?\n$/, '')), runs, authors };
}

/** A subagent's lines go to the turn of the person whose request started it. */
async function authorOf({ spans }: Session, load: LoadEvents, writer: Writer): Promise<Author> {
  if (typeof writer === 'string') return { kind: writer };
  const step = spans.get(writer.node ?? '');
  let turn = step;
  for (let span = step; span; span = spans.get(span.node.parent ?? '')) {
    turn = span;
    if (span.node.kind === 'turn' && !span.node.number?.includes('.')) break;
  }
  const [prompt] = turn?.prompt ? await load([turn.prompt]) : [];
  const text = (prompt?.kind === 'prompt' && prompt.text.trim()) || turn?.node.label;
  return {
    kind: 'turn',
    node: writer.node,
    step: step?.node.number,
    turn: turn?.node.number,
    prompt: text && shorten(text, LONGEST_PROMPT),
  };
}
