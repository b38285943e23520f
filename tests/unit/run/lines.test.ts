import { expect, test } from 'vitest';
import { previewOf } from '../../../src/lib/core/transcript/preview';
import { loadCall } from '../../../src/lib/core/transcript/calls';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';
import { linesOf } from './support';

const run = async (log: unknown, open = true) =>
  linesOf((await readSession(String(log))).session, open).slice(1);

test('a run reads from the request to the answer, then its tokens and model', async () => {
  const log = new ClaudeLog().prompt('Fix it').say('I will look first.');
  log
    .call('Read', { file_path: '/home/dev/shop/a.ts' })
    .result('a')
    .call('Read', { file_path: '/b.ts' })
    .result('b');
  log
    .say('The fault is in a.')
    .run('make', 'broken', true)
    .call('ExitPlanMode', { plan: 'Rewrite a' })
    .deny();
  const lines = await run(log.reply('Stopped.'));
  expect(
    lines
      .filter(({ node }) => node.kind !== 'option')
      .map(({ depth, title, text, status }) => [depth, title, text, status]),
  ).toEqual([
    [1, '', 'Fix it', undefined],
    [2, 'Understanding request', 'I will look first.', undefined],
    [2, 'Tool group', 'Read a.ts, b.ts', 'completed'],
    [3, 'Read', 'a.ts', 'completed'],
    [3, 'Read', '/b.ts', 'completed'],
    [2, 'Narration', 'The fault is in a.', undefined],
    [2, 'Tool group', 'Ran make, failed', 'failed'],
    [3, 'Bash', 'make', 'failed'],
    [2, 'Approval required', 'Plan: Rewrite a', 'blocked'],
    [2, 'Final answer', 'Stopped.', undefined],
    [2, '', '70 tokens out · 1k in context · claude-test', undefined],
  ]);
});

test('a call is marked as repeated only with the same input in the same turn', async () => {
  const log = new ClaudeLog().prompt('One').run('ls').run('pwd').run('ls').reply('Done.');
  const calls = (await run(log.prompt('Two').run('ls'))).filter(({ kind }) => kind === 'call');
  expect(calls.map(({ repeated }) => repeated)).toEqual([undefined, undefined, true, undefined]);
});

test('an unfinished run stays open, folded or not, and has no final answer', async () => {
  const log = new ClaudeLog().turn('One').prompt('Two').call('Bash', { command: 'sleep 9' });
  expect((await run(log)).slice(-2)).toMatchObject([{ status: 'no result' }, { kind: 'working' }]);
  expect((await run(log, false)).map(({ text }) => text)).toEqual([
    'One',
    'Two',
    'the log ends here',
  ]);
  const talking = await run(new ClaudeLog().prompt('Go').run('ls').say('Next, the tests.'));
  expect(talking.map(({ title }) => title)).not.toContain('Final answer');
});

test('an agent is said to be working only while its log is recent', async () => {
  const log = new ClaudeLog().prompt('Go').call('Bash', { command: 'sleep 9' });
  const { session } = await readSession(String(log));
  const endAfter = (minutes: number) =>
    linesOf(session, true, session.summary.end! + minutes * 60_000).at(-1)?.text;
  const statusAfter = (minutes: number) =>
    linesOf(session, true, session.summary.end! + minutes * 60_000).findLast(
      ({ kind }) => kind === 'node',
    )?.status;
  expect([statusAfter(1), statusAfter(60)]).toEqual(['running', 'no result']);
  expect([endAfter(1), endAfter(60)]).toEqual(['working…', 'the log ends here']);
});

test('a trace’s own events get their own rows', async () => {
  const events = [
    ['run_started', { prompt: 'Book a room' }],
    ['agent_decision', { summary: 'Check the calendar' }],
    ['agent_observation', { summary: 'Friday is free' }],
    ['action_queued', { title: 'Send the invite' }],
    ['connection_requested', { title: 'Calendar' }],
    ['artifact_created', { title: 'Agenda', path: 'agenda.md' }],
    ['run_completed', { output: 'Booked.' }],
  ].map(([type, payload]) => ({ type, message: '', payload }));
  const lines = await run(JSON.stringify({ trace_id: 'one', metadata: {}, events }));
  expect(lines.flatMap(({ title }) => title || [])).toEqual([
    'Decision',
    'Observed',
    'Approval required',
    'Connection needed',
    'Artifact',
    'Final answer',
  ]);
});

test('a preview says how much it leaves out', async () => {
  const { session, load } = await readSession(
    String(new ClaudeLog().prompt('Go').run('seq 4', '1\n2\n3\n4\n')),
  );
  const body = await loadCall(
    session,
    [...session.events.values()].find(({ result }) => result)!,
    load,
  );
  expect(previewOf(body, 1)).toEqual({
    args: ['command: seq 4'],
    output: '1',
    cut: '… 3 more lines',
  });
  expect(previewOf(body, 0)).toEqual({ args: ['command: seq 4'], output: '1\n2\n3\n4' });
});
