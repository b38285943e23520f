import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import type { Session } from '$lib/core/model/session';
import { withoutOutput } from '$lib/core/outgoing/withhold';
import { readSession, source } from '../../support/read';
import { roundTrip, shareOf } from '../share/support';
import { eventsOf, start } from './support';

const log = start()
  .run('npx tsc | head', "a.ts(1,1): error TS2304: Cannot find name 'zebra'.")
  .run('npx tsc | head')
  .run('npm test | tail', 'Tests  3 passed (3)')
  .run('git commit -m Sum', '[main 1a2b3c4] Sum')
  .reply('Done.');

const verdictsOf = ({ events }: Session) =>
  [...events.values()]
    .filter(({ entry }) => entry.kind === 'call')
    .map(factsOf)
    .map(({ check, git }) => check?.outcome ?? git[0]?.hash);

it.each(['outline', 'conversation', 'tools'] as const)('keeps facts at level %s', async (level) => {
  const { session, json } = await roundTrip(await readSession(String(log)), { level });
  expect(verdictsOf(session)).toEqual(['failed', 'passed', 'passed', '1a2b3c4']);
  expect(json.includes('zebra')).toBe(level === 'tools');
});

it.each([
  ['nix build . 2>&1 | tail', 'error: hash mismatch in a derivation', false, 'failed'],
  ['gofmt -w . && go build ./...', "a.go:3:1: expected declaration, found 'x'", true, undefined],
  ['npm test', 'PreToolUse:Bash hook error: not on main', true, undefined],
  ['ruff check . | tail', 'sh: 1: ruff: not found', false, undefined],
])('judges %s alike without its error’s words', async (command, output, isError, outcome) => {
  const read = await readSession(String(start().run(command, output, isError).reply('Done.')));
  const { session } = await roundTrip(read, { level: 'conversation' });
  expect([verdictsOf(read.session), verdictsOf(session)]).toEqual([[outcome], [outcome]]);
});

it('reads the counts and commits of the first release, and no silence into missing output', async () => {
  const { file } = await shareOf(await readSession(String(log)), { level: 'conversation' });
  const old = [{}, {}, { tally: { passed: 3, failed: 0 } }, { commit: '1a2b3c4' }];
  for (const event of file.events) if (event.kind === 'result') event.summary = old.shift();
  const { session } = await readSession([source(JSON.stringify(file), 'old.json')]);
  expect(verdictsOf(session)).toEqual(['unknown', 'unknown', 'passed', '1a2b3c4']);
});

it('does not turn a plan at the end of a log into a rejected one in an outline', async () => {
  const ending = start().call('ExitPlanMode', { plan: '# Plan: Cache the prices' }).deny();
  const { session } = await roundTrip(await readSession(String(ending)), { level: 'outline' });
  expect(session.nodes.find(({ kind }) => kind === 'decision')?.hint).toBe('no approval logged');
});

it('keeps a plan sent back in an outline', async () => {
  const refused = start().call('ExitPlanMode', { plan: '# Plan: Cache' }).deny('No new servers');
  const { session } = await roundTrip(await readSession(String(refused)), { level: 'outline' });
  expect(session.nodes.find(({ kind }) => kind === 'decision')?.hint).toBe('sent back');
});

it('keeps no words of a failed command for a share without tool output', async () => {
  const output = `Exit code 1\n${'Sending a part of the cart\n'.repeat(9)}The zebra is closed`;
  const entries = (await eventsOf(start().run('./deploy', output, true))).map(({ entry }) => entry);
  expect(JSON.stringify(entries)).toContain('zebra');
  expect(JSON.stringify(entries.map(withoutOutput))).not.toContain('zebra');
});
