import { readFileSync } from 'node:fs';
import type { LogEvent } from '../../../src/lib/core/model/events';
import type { SourceFile } from '../../../src/lib/core/model/import';
import { historyOf } from '../../../src/lib/core/model/session';
import { ROOT_ID } from '../../../src/lib/core/model/tree';
import { readSession } from '../../support/read';

export type Fields = Record<string, unknown>;

export const fixture = (name: string) => readFileSync(`tests/fixtures/logs/${name}`, 'utf8');

export const jsonl = (records: unknown[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A UUID that is easy to tell from others in a failed test. */
export const uuid = (number: number) =>
  `00000000-0000-7000-8000-${String(number).padStart(12, '0')}`;

function describe(event: LogEvent) {
  if (event.kind === 'call') return `${event.meaning}: ${event.subject}`;
  if (event.kind === 'result') return `${event.status}: ${event.text}`;
  if (event.kind === 'prompt') return `${event.input}: ${event.text}`;
  return event.kind === 'link'
    ? []
    : `${event.kind === 'note' ? event.note : event.kind}: ${event.text}`;
}

/** The one session in these files, with its live history as one line an event. */
export async function read(files: SourceFile[] | string) {
  const { session, load, outcomes } = await readSession(files);
  const events = await load([...session.events.values()]);
  const history = await load(historyOf(session.spans.get(ROOT_ID)!.last));
  return {
    ...session,
    stats: session.summary.stats,
    live: history.flatMap(describe),
    problems: outcomes.flatMap(({ problems }) => problems.map(({ kind }) => kind)),
    all: <Kind extends LogEvent['kind']>(kind: Kind) =>
      events.filter((event) => event.kind === kind) as (LogEvent & { kind: Kind })[],
    /** Each turn's label, after the reason that it is off the main line. */
    turns: session.nodes
      .filter(({ kind }) => kind === 'turn')
      .map(({ aside, label }) => (aside ? `${aside}: ${label}` : label)),
  };
}
