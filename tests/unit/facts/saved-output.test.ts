import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { setbacksIn } from '$lib/core/facts/setbacks';
import { eventsOf, start } from './support';

const SAVES = 'npx vitest run > /tmp/test.log 2>&1 &';
const [GREEN, RED] = ['Tests  4 passed (4)', 'Tests  1 failed | 3 passed (4)'];

async function outcomes(...calls: [command: string, output?: string][]) {
  const log = start();
  for (const [command, output = ''] of calls) log.run(command, output);
  const events = await eventsOf(log);
  const checks = events.flatMap((one) => (one.entry.kind === 'call' ? [factsOf(one).check] : []));
  return { events, checks, said: checks.map((check) => check?.outcome ?? 'none').join(' ') };
}

it.each([
  ['tail -5 /tmp/test.log', GREEN, 'passed'],
  ['sleep 20; cat /tmp/test.log | tail', RED, 'failed'],
  ['cd /tmp && grep -E "passed|failed" test.log', RED, 'failed'],
  ['tail /tmp/test.log', 'RUN v3.2.0', 'none'],
  ['cat /tmp/test.log', '', 'none'],
  ['tail /tmp/other.log', GREEN, 'none'],
  ['tail /tmp/test.log; cat notes.md', GREEN, 'none'],
])('%s tells the outcome of a saved run only by its words', async (command, output, outcome) => {
  expect((await outcomes([SAVES], [command, output])).said).toBe(`unknown ${outcome}`);
});

it('names the check that ran, with its counts', async () => {
  const { checks } = await outcomes([SAVES], ['tail /tmp/test.log', RED]);
  expect(checks[1]).toMatchObject({ command: 'npx vitest run', key: checks[0]!.key, failed: 1 });
});

it('tells an outcome once, and not from a file that was written since', async () => {
  const read: [string, string] = ['tail /tmp/test.log', RED];
  expect((await outcomes([SAVES], read, read)).said).toBe('unknown failed none');
  expect((await outcomes([SAVES], ['./old.sh > /tmp/test.log'], read)).said).toBe(
    'unknown none none',
  );
  expect((await outcomes(['npx vitest run > /tmp/test.log'], read)).said).toBe('passed none');
});

it('is put right by the same check, and by no other call', async () => {
  const { events } = await outcomes(
    [SAVES],
    ['tail /tmp/test.log', RED],
    ['ls'],
    ['npx vitest run', GREEN],
  );
  expect(setbacksIn(events).map(({ fixedBy }) => fixedBy?.entry.gist)).toEqual(['npx vitest run']);
});
