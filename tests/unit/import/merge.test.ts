import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ClaudeLog } from '../../support/claude-log';
import { turnLines } from '../../support/outline';
import { MemoryLibrary, readSession, source } from '../../support/read';
import { anyLog } from '../../support/scripts';

async function importEach(...logs: (ClaudeLog | string)[]) {
  const library = new MemoryLibrary();
  for (const log of logs) await library.import([source(String(log))]);
  const sessions = await library.sessions();
  expect(sessions).toHaveLength(1);
  return { library, session: sessions[0].session };
}

const start = () => new ClaudeLog().turn('One').turn('Two');

describe('copies of one session', () => {
  it('adds nothing for the same file or a shorter one', async () => {
    const long = start().turn('Three').raw({ type: 'ai-title', aiTitle: 'New' });
    const short = start().raw({ type: 'ai-title', aiTitle: 'Old' });
    const { library } = await importEach(long);
    const once = library.chunks;
    for (const log of [long, short])
      expect((await library.report([source(String(log))])).updated).toEqual([]);
    expect(library.chunks).toEqual(once);
  });

  it('keeps both ends of copies that diverge', async () => {
    const other = start().prompt('Other three', { uuid: 'other' });
    const { session } = await importEach(start().turn('Three'), other);
    expect(turnLines(session)).toEqual([
      '1 One',
      '2 Two',
      '4 Other three (abandoned under 2)',
      '3 Three',
    ]);
  });

  it('keeps the live end when a whole copy fills the gap in a damaged one', async () => {
    const whole = String(start().turn('Three'));
    const lines = whole.split('\n');
    for (const damaged of [lines.toSpliced(3, 1), lines.slice(4)]) {
      const { session } = await importEach(damaged.join('\n'), whole);
      expect(session.nodes.filter((node) => node.aside)).toEqual([]);
      expect(session.nodes.find((node) => node.tip)?.label).toBe('Three');
    }
  });

  it('leaves the main line and its numbers alone when an earlier fork comes', async () => {
    const copied = start().records.map((record) => ({
      ...record,
      sessionId: 'session-2',
      requestSessionId: 'session-1',
    }));
    const fork = new ClaudeLog('session-2').from(start().last);
    fork.records.push(...copied);
    const { session } = await importEach(start().wait(60).turn('Three'), fork.turn('Forked'));
    expect(turnLines(session)).toEqual(['1 One', '2 Two', '4 Forked (fork under 2)', '3 Three']);
  });

  it('hangs a fork under the turn it left, whichever comes first', async () => {
    const original = start().turn('Three');
    const fork = new ClaudeLog('session-2').wait(60);
    fork.records.push(...start().records.map((record) => ({ ...record, sessionId: 'session-2' })));
    fork.from(start().last).turn('Forked');
    for (const order of [
      [original, fork],
      [fork, original],
    ]) {
      const { session } = await importEach(...order);
      expect(turnLines(session)).toEqual(['1 One', '2 Two', '4 Forked (fork under 2)', '3 Three']);
      expect(session.summary.stats).toMatchObject({ prompts: 4, outputTokens: 40 });
    }
  });

  it('keeps every id and number when a longer copy comes', async () => {
    const property = fc.asyncProperty(anyLog, fc.nat(), async (lines, cut) => {
      const whole = lines.join('');
      const short = lines.slice(0, 1 + (cut % lines.length)).join('');
      const before = (await readSession(short)).session;
      const after = (await importEach(short, whole)).session;
      expect(after.nodes).toEqual((await readSession(whole)).session.nodes);
      for (const { id, number } of before.nodes)
        if (number) expect(after.spans.get(id)?.node.number).toBe(number);
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
  });
});

describe('a value that is found once', () => {
  const value = ['Tundra', 'Kettle', '8841'].join('');
  const naming = `DB_PASSWORD=${value}`;

  it('goes from text that was written chunks earlier, labels and titles too', async () => {
    const log = new ClaudeLog()
      .turn(`Try ${value} again`)
      .raw({ type: 'ai-title', aiTitle: value });
    for (let index = 0; index < 30; index++) log.run('cat notes', 'ordinary words '.repeat(10_000));
    const { library, session } = await readSession(String(log.run('cat .env', naming)));
    expect(library.chunks.size).toBeGreaterThan(2);
    expect(library.dump() + JSON.stringify(session.summary)).not.toContain(value);
  });

  it.each([
    [
      'an attached file',
      (log) =>
        log.record({
          type: 'attachment',
          attachment: { type: 'file', content: { file: { content: naming } } },
        }),
    ],
    [
      'a selection',
      (log) => log.prompt(`<ide_selection>Line 1:\n${naming}\n</ide_selection>Fix this`),
    ],
    ['injected context', (log) => log.prompt(naming, { isMeta: true })],
    [
      'an edited file',
      (log) =>
        log
          .call('Edit', {})
          .result('ok', { details: { filePath: '/a/.env', originalFile: naming } }),
    ],
  ])('goes when only %s, which is not stored, names it', async (_, name) => {
    const log = new ClaudeLog().turn(`Try ${value} again`);
    expect((await importEach(name(log))).library.dump()).not.toContain(value);
  });

  it('goes from a stored session when its subagent comes later', async () => {
    const subagent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a' })
      .prompt('Look')
      .run('cat .env', naming);
    const main = new ClaudeLog().turn(`Try ${value} again`);
    expect((await importEach(main)).library.dump()).toContain(value);
    expect((await importEach(main, subagent)).library.dump()).not.toContain(value);
  });
});

it('calls a session unchanged when a copy of only its first prompt comes', async () => {
  const log = new ClaudeLog().prompt('Price the cart');
  const start = String(log);
  const library = new MemoryLibrary();
  await library.import([source(String(log.reply('Priced.')))]);
  expect(await library.import([source(start)])).toMatchObject([{ status: 'unchanged' }]);
});
