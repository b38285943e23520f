import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parseJson, type JsonObject } from '../../src/lib/core/formats/json';
import { pi as format } from '../../src/lib/core/formats/pi';
import { historyOf, type LinkedEvent } from '../../src/lib/core/model/session';
import { ROOT_ID } from '../../src/lib/core/model/tree';
import { readSession, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';

/** A folder whose node_modules holds Pi and a Node that can run it. */
const AGENTS = resolve(process.env.COPPICE_AGENTS ?? '.cache/pi-oracle');
const PACKAGES = ['@earendil-works/pi-coding-agent@1.11.0', 'node@22'];
const NODE = join(AGENTS, 'node_modules/node/bin/node');
const home = mkdtempSync(join(tmpdir(), 'pi-oracle-'));

const ASK_PI = `
  import { SessionManager } from '@earendil-works/pi-coding-agent';
  const session = SessionManager.open(process.argv[1]);
  const parents = [];
  const stack = session.getTree().map((node) => [node, null]);
  for (const [node, parent] of stack) {
    parents.push([node.entry.id, parent]);
    for (const child of node.children) stack.push([child, node.entry.id]);
  }
  const ids = (entries) => entries.map((entry) => entry.id);
  const answer = { order: ids(session.getEntries()), live: ids(session.getBranch()), parents };
  console.log(JSON.stringify({ ...answer, name: session.getSessionName() }));
`;

interface Answer {
  order: (string | null)[];
  live: string[];
  parents: [id: string | null, parent: string | null][];
  name?: string;
}

function askPi(path: string): Answer {
  // Pi rewrites a version 1 file in place.
  const copy = join(home, 'copy.jsonl');
  writeFileSync(copy, readFileSync(path));
  const options = { cwd: AGENTS, env: { HOME: home, PI_OFFLINE: '1' }, encoding: 'utf8' } as const;
  return JSON.parse(execFileSync(NODE, ['--input-type=module', '-e', ASK_PI, copy], options));
}

/** How many events the reader has given after each entry, since one entry can give several. */
function eventCounts(path: string) {
  let count = 0;
  const thread = { emit: () => count++, describe() {}, join() {} };
  const reader = format.open({ thread: () => thread, problem() {} }, path);
  const records = readFileSync(path, 'utf8').split('\n').map(parseJson).filter(Boolean);
  const counts = records.map((record, line) => {
    reader.read(record as JsonObject, line);
    return count;
  });
  return counts.slice(1);
}

beforeAll(() => {
  if (existsSync(NODE)) return;
  execFileSync('npm', ['install', '--prefix', AGENTS, '--loglevel=error', ...PACKAGES]);
}, 600_000);

afterAll(() => rmSync(home, { recursive: true }));

const samples = (readdirSync(sharedPath('samples/pi'), { recursive: true }) as string[]).filter(
  (path) => path.endsWith('.jsonl'),
);

it.each(samples)('agrees with Pi on the tree and the live branch of %s', async (name) => {
  const path = sharedPath('samples/pi', name);
  const pi = askPi(path);
  const { session } = await readSession([sourceAt(path)]);

  // Pi invents ids for version 1, so entries are compared by position.
  const events = [...session.events.values()];
  const ends = eventCounts(path).map((count) => events[count - 1]!);
  expect(ends).toHaveLength(pi.order.length);
  const positions = new Map(ends.map((event, index) => [event, index]));
  const pathTo = (event: LinkedEvent | undefined) =>
    historyOf(event).flatMap((above) => positions.get(above) ?? []);
  const position = (id: string | null) => (id === null ? undefined : pi.order.indexOf(id));

  // Pi cannot place an entry that has no id. Coppice puts it after the line before.
  const placed = pi.parents.filter(([id]) => id !== null);
  expect(placed.map(([id]) => pathTo(ends[position(id)!]).at(-2))).toEqual(
    placed.map(([, parent]) => position(parent)),
  );
  expect(pathTo(session.spans.get(ROOT_ID)!.last)).toEqual(pi.live.map(position));
  expect(session.threads[0]!.details.name).toBe(pi.name);
});
