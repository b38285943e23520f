import { expect, test } from 'vitest';
import { sampleFiles } from '../../../src/lib/features/import/sample/sample';
import { readSession } from '../../support/read';

test('the sample is one whole session with one of everything', async () => {
  const { session, outcomes } = await readSession(sampleFiles());
  expect(outcomes.flatMap((outcome) => outcome.problems)).toEqual([]);
  expect(session.summary).toMatchObject({
    missing: [],
    stats: { prompts: 13, branchPoints: 1, compactions: 1, subagents: 1, toolErrors: 5 },
  });
  const kinds = session.nodes.map((node) => node.kind);
  expect(kinds).toEqual(
    expect.arrayContaining(['chapter', 'phase', 'decision', 'option', 'subagent']),
  );
});
