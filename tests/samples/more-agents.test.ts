import { readdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import type { Session } from '../../src/lib/core/model/session';
import { readSession, readSessions, source, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';

const AGENTS = ['antigravity', 'copilot-cli', 'copilot-vscode', 'cursor'];
const expected: Record<string, Record<string, number | null>> = JSON.parse(
  readFileSync(sharedPath('samples/expected-more-agents.json'), 'utf8'),
).files;
const sample = (path: string, name = path) => sourceAt(sharedPath('samples', path), name);

function countsOf({ summary: { stats }, events, threads }: Session) {
  const statuses = [...events.values()].flatMap(({ entry, thread }) =>
    thread === threads[0] && entry.status ? entry.status : [],
  );
  const counts = { prompts: stats.prompts, tool_calls: stats.toolCalls };
  if (
    statuses.length &&
    statuses.every((status) => status === 'unknown') &&
    threads[0]!.format === 'cursor'
  )
    return { ...counts, failed_calls: null };
  const nonzero_exits = statuses.filter((status) => status === 'failed').length;
  return { ...counts, failed_calls: stats.toolErrors, nonzero_exits };
}

describe.each(AGENTS)('%s', (agent) => {
  const paths = Object.keys(expected).filter((path) => path.startsWith(`${agent}/`));

  it.each(paths)('%s alone', async (path) => {
    const { session, outcomes } = await readSession([sample(path, 'log')]);
    expect(countsOf(session)).toEqual(expected[path]);
    expect(session.summary.format).toBe(agent);
    expect(outcomes[0]!.problems).toEqual([]);
  });

  it('as a folder gives each session once', async () => {
    const all = (readdirSync(sharedPath('samples', agent), { recursive: true }) as string[])
      .map((path) => `${agent}/${path}`)
      .filter((path) => statSync(sharedPath('samples', path)).isFile());
    const found = (await readSessions(all.map((path) => sample(path)))).map(({ session }) =>
      JSON.stringify(countsOf(session)),
    );
    // One chat is there as a document and as a change log, and one was exported before and after it ended.
    const distinct = paths.filter((path) => !/_simple\.jsonl$|in_progress_chat/.test(path));
    expect(found.sort()).toEqual(distinct.map((path) => JSON.stringify(expected[path])).sort());
  });
});

it.each(Object.keys(expected).filter((path) => path.startsWith('opencode/')))(
  '%s',
  async (path) => {
    const whole = sharedPath('samples', path);
    const files = statSync(whole).isFile()
      ? [sample(path)]
      : (readdirSync(whole, { recursive: true }) as string[])
          .filter((name) => name.endsWith('.json'))
          .map((name) => sample(`${path}/${name}`));
    if (path.endsWith('.db'))
      files.push(source(gunzipSync(readFileSync(`${whole}-wal.gz`)), `${path}-wal`));
    const counts = (await readSessions(files)).map(({ session }) => countsOf(session));
    for (const name of ['prompts', 'tool_calls', 'failed_calls'] as const)
      expect(
        counts.reduce((sum, one) => sum + (one[name] ?? 0), 0),
        name,
      ).toBe(expected[path]![name]);
  },
);
