import { describe, expect, it } from 'vitest';
import { ClaudeLog } from '../../support/claude-log';
import { read } from './support';

const WORDS = 'and round the tax';

const working = (version = '2.1.50') =>
  new ClaudeLog('s', { version }).prompt('Price the cart').call('Bash', { command: 'make' });
const queue = (log: ClaudeLog, operation: string, content?: string) =>
  log.raw({ type: 'queue-operation', operation, content, timestamp: '2026-06-01T09:00:05Z' });
const finish = (log: ClaudeLog) => read(String(log.reply('Done.')));
const beside = (log: ClaudeLog, text: string) =>
  log.prompt([
    { type: 'tool_result', tool_use_id: log.lastCall, content: 'ok' },
    { type: 'text', text },
  ]);
const heard = async (log: ClaudeLog) => (await finish(log)).live.slice(3, -1);

describe('what is typed while Claude Code works', () => {
  const handedOver = (log: ClaudeLog, text = WORDS) => queue(queue(log, 'enqueue', text), 'remove');

  it.each([
    ['beside a result', () => beside(working(), WORDS)],
    ['in the queue, before the result', () => handedOver(working()).result('ok')],
    ['in the queue, after the result', () => handedOver(working().result('ok'))],
    ['in both places', () => beside(handedOver(working()), WORDS)],
  ])('is the user’s, once, and moves no number: %s', async (_, make) => {
    const [{ live, stats, nodes }, plain] = [
      await finish(make()),
      await finish(working().result('ok')),
    ];
    expect(live.slice(2)).toEqual(['ok: ok', `interjection: ${WORDS}`, 'reply: Done.']);
    expect(stats).toEqual(plain.stats);
    expect(nodes.map(({ number }) => number)).toEqual(plain.nodes.map(({ number }) => number));
  });

  it('is a prompt where the client writes it as one', async () => {
    const attachment = { type: 'queued_command', prompt: WORDS };
    const log = handedOver(working()).result('ok').record({ type: 'attachment', attachment });
    expect(await heard(log)).toEqual([`queued: ${WORDS}`]);
  });

  it.each([
    [
      'taken back',
      () => queue(queue(queue(working(), 'enqueue', WORDS), 'popAll', WORDS), 'remove'),
    ],
    ['dropped in a version that logs what it sends', () => handedOver(working('2.1.217'))],
    ['a command', () => handedOver(working(), '/compact')],
    ['an older notice', () => handedOver(working(), '{"task_id":"b1","description":"Build"}')],
  ])('is left out if it was %s', async (_, make) => {
    expect(await heard(make().result('ok'))).toEqual([]);
  });

  it('is not the client’s word on a tool search', async () => {
    expect(await heard(beside(working(), 'Tool loaded.'))).toEqual(['info: Tool loaded.']);
  });
});

describe('a background task that ends while Claude Code works', () => {
  const NOTICE =
    '<task-notification><task-id>b1</task-id><status>failed</status><summary>Background command "Test" failed with exit code 2</summary></task-notification>';
  const REPORT = 'report: Background command "Test" failed with exit code 2';
  const queued = (version?: string) => {
    const log = working(version)
      .result('Started', { details: { backgroundTaskId: 'b1' } })
      .call('Read', { file_path: 'a.ts' });
    return queue(log, 'enqueue', NOTICE);
  };
  const reportsIn = async (log: ClaudeLog) =>
    (await finish(log)).live.filter((line) => line.startsWith('report'));

  it('has its report and its outcome, also where only the queue holds them', async () => {
    const { live } = await finish(queue(queued(), 'remove').result('text'));
    expect(live.slice(-2)).toEqual([REPORT, 'reply: Done.']);
    expect(live[2]).toMatch(/^failed/);
  });

  it('is reported once where the conversation holds the notice too', async () => {
    const attachment = { type: 'queued_command', prompt: NOTICE };
    const log = queue(queued(), 'remove').result('text').record({ type: 'attachment', attachment });
    expect(await reportsIn(log)).toEqual([REPORT]);
  });

  it('has no report that the model was not given', async () => {
    expect(await reportsIn(queued().result('text'))).toEqual([]);
    const passedBy = queue(queue(queued(), 'enqueue', WORDS), 'remove');
    expect(await reportsIn(passedBy.result('text'))).toEqual([]);
    const partlyLogged = queue(queue(queue(working(), 'dequeue'), 'enqueue', NOTICE), 'remove');
    expect(await reportsIn(partlyLogged.result('ok'))).toEqual([]);
    expect(await reportsIn(queue(queued('2.1.217'), 'remove').result('text'))).toEqual([]);
  });
});
