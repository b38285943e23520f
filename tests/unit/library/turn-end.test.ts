import { expect, test } from 'vitest';
import { TurnEnds } from '../../../src/lib/core/library/turn-end';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

/** Whether each step, written after a finished first turn, is told as the end of a turn. */
async function endsOf(...steps: ((log: ClaudeLog) => unknown)[]) {
  const log = new ClaudeLog().turn('Go on');
  const summary = async () => (await readSession(`${log}`)).session.summary;
  const ends = new TurnEnds();
  const told: boolean[] = [];
  for (const step of steps) {
    const before = await summary();
    step(log);
    told.push(ends.isNew('id', before, await summary()));
  }
  return told;
}

test('a turn ends once, whatever is logged after it', async () => {
  expect(
    await endsOf(
      (log) => log.prompt('Test it').run('npm test'),
      (log) => log.reply('Green.'),
      (log) => log.record({ type: 'system', subtype: 'turn_duration' }),
      (log) => log.raw({ type: 'ai-title', aiTitle: 'Tests' }),
    ),
  ).toEqual([false, true, false, false]);
});

test('a whole turn in one change ends, even with the words of the turn before', async () => {
  expect(await endsOf((log) => log.turn('Go on'))).toEqual([true]);
});

test('a retry or a compaction is no end, inside a turn or between two', async () => {
  expect(
    await endsOf(
      (log) => log.compact('So far.'),
      (log) => log.prompt('More').record({ type: 'system', subtype: 'api_error' }),
      (log) => log.run('ls').compact('So far, again.'),
      (log) => log.reply('Listed.'),
    ),
  ).toEqual([false, false, false, true]);
});

test('a question is told, and so is the end after its answer', async () => {
  const questions = [{ question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] }];
  expect(
    await endsOf(
      (log) => log.prompt('Choose').call('AskUserQuestion', { questions }),
      (log) => log.result('A'),
      (log) => log.reply('Took A.'),
    ),
  ).toEqual([true, false, true]);
});

test('a reply that does not say that it is the last is no end', async () => {
  expect(await endsOf((log) => log.prompt('More').say('Let me look.'))).toEqual([false]);
});
