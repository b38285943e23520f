import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { setbacksIn } from '$lib/core/facts/setbacks';
import { eventsOf, ran, start } from './support';

const COMPLAINT = 'notes.md:26 error MD040 Give the block a language';
const REFUSAL = `Exit code 1\n${COMPLAINT}\nhusky - pre-commit script failed (code 1)`;

it('takes a hook that prints a check’s complaint for a failed check', async () => {
  expect((await ran('git add . && git commit -m A && git push', REFUSAL)).check).toMatchObject({
    outcome: 'failed',
    command: 'git commit (hooks)',
    error: COMPLAINT,
  });
  const pushed = await ran('git commit -m A && git push', 'Exit code 1\n[main a41f0c2] A\n2 fail');
  expect(pushed.check).toMatchObject({ kind: 'test', command: 'git push (hooks)', failed: 2 });
});

it.each([
  ['git commit -m A', 'Exit code 1\nRun the generator first\nhusky - pre-commit script failed'],
  ['./generate && git commit -m A', REFUSAL],
  ['git commit -qm A && git push', REFUSAL],
  ['git push', 'Exit code 1\nFAIL on purpose\n3 pass\n! [rejected] main -> main'],
])('sees no check in `%s`, printing %j', async (command, output) => {
  expect((await ran(command, output)).check).toBeUndefined();
});

it.each([
  ['git commit -m A', 'passed'],
  [`git commit -m "${'Long '.repeat(90)}" --no-verify`, undefined],
  ['HUSKY=0 git commit -m A', undefined],
])('tells of the hooks when a refused commit goes through, case %#', async (command, outcome) => {
  const events = await eventsOf(
    start()
      .run('git add . && git commit -m A', REFUSAL, true)
      .run(command, '[main a41f0c2] A')
      .run('git commit --no-verify -m B', '[main b52e1d3] B'),
  );
  const calls = events.filter(({ entry }) => entry.kind === 'call');
  expect(calls.map((one) => factsOf(one).check?.outcome)).toEqual(['failed', outcome, undefined]);
  expect(setbacksIn(events)[0]?.fixedBy).toBe(calls[1]);
});
