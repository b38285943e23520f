import { readdirSync, readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { historyOf, type LinkedEvent, type Session } from '../../src/lib/core/model/session';
import { ROOT_ID } from '../../src/lib/core/model/tree';
import { readSessions, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';

type Counts = Record<string, number | string | null>;

const expected: [string, Counts][] = Object.entries(
  JSON.parse(readFileSync(sharedPath('samples/expected.json'), 'utf8')).files,
);
const sample = (path: string) => sourceAt(sharedPath('samples', path), path);
const isPrompt = ({ entry }: LinkedEvent) => entry.input === 'typed' || entry.input === 'queued';

/** The counter keeps the context that an IDE puts before the typed words. Coppice drops it. */
const TYPED_WORDS = new Map([
  ['codex/claude-replay/fixture-codex.jsonl', 'list files here'],
  ['codex/claude-replay/fixture-codex-patch.jsonl', 'patch with context lines'],
]);

/** Coppice also shows the commands that Claude Code logs as system records. The counter does not. */
const clientCommandsIn = (path: string) =>
  readFileSync(sharedPath('samples', path), 'utf8')
    .split('\n')
    .filter((line) => /"subtype": ?"local_command"/.test(line) && line.includes('<command-name>'))
    .length;

async function countsOf(path: string): Promise<Counts> {
  const sessions = await readSessions([sample(path)]);
  expect(sessions.length).toBeLessThan(2);
  if (!sessions[0]) return {};
  const { session, load } = sessions[0];
  const main = [...session.events.values()].filter(({ thread }) => thread === session.threads[0]);
  const count = (wanted: (entry: LinkedEvent['entry']) => boolean) =>
    main.filter((event) => wanted(event.entry)).length;
  const [first] = await load(main.filter(({ entry }) => entry.input === 'typed').slice(0, 1));
  return {
    ...session.summary.stats,
    firstPrompt: first?.kind === 'prompt' ? [...first.text.trim()].slice(0, 60).join('') : null,
    activePrompts: historyOf(session.spans.get(ROOT_ID)!.last).filter(isPrompt).length,
    denied: count(({ status }) => status === 'denied'),
    slashCommands:
      count(({ input }) => input === 'command' || input === 'local') - clientCommandsIn(path),
  };
}

describe('each file alone', () => {
  it.each(expected)('%s', async (path, counts) => {
    const found = await countsOf(path);
    const compared = Object.keys(counts).map((name) => [
      name,
      found[name] ?? (name === 'firstPrompt' ? null : 0),
    ]);
    const firstPrompt = TYPED_WORDS.get(path) ?? counts.firstPrompt;
    expect(Object.fromEntries(compared)).toEqual({ ...counts, firstPrompt });
  });
});

describe('all samples at once', () => {
  const paths = (readdirSync(sharedPath('samples'), { recursive: true }) as string[])
    .filter((path) => statSync(sharedPath('samples', path)).isFile())
    .sort();
  const outline = ({ summary, nodes }: Session) => ({ summary, nodes });

  async function libraryOf(order: string[]) {
    return (await readSessions(order.map(sample))).map(({ session }) => outline(session));
  }

  it('give the same library in any order', async () => {
    const sorted = await libraryOf(paths);
    expect(sorted.length).toBeGreaterThan(100);
    const whole = { minLength: paths.length };
    const shuffled = fc.sample(fc.shuffledSubarray(paths, whole), { seed: 7, numRuns: 2 });
    for (const order of [paths.toReversed(), ...shuffled]) {
      const library = await libraryOf(order);
      expect(library.map(({ summary }) => summary.id)).toEqual(
        sorted.map(({ summary }) => summary.id),
      );
      library.forEach((session, index) => expect.soft(session).toEqual(sorted[index]));
    }
  });
});
