import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FORMATS } from '$lib/core/formats/registry';
import { describeReport } from '$lib/state/report';
import { ClaudeLog } from '../../support/claude-log';
import { turnLines } from '../../support/outline';
import { MemoryLibrary, readSession, source, sourceAt } from '../../support/read';
import { claudeLog, codexLog, OF_OTHER_AGENTS, UNRELATED } from '../../support/unrelated-logs';
import { KeptLibrary } from '../../support/upkeep';

const turnsOf = async (library: MemoryLibrary) =>
  (await library.sessions()).map(({ session }) => turnLines(session).join()).sort();

it('reads joined logs of any agents as the sessions that they were', async () => {
  const fixtures = ['pi/tree', 'pi/version-1', 'gemini/changes'].map((name) =>
    sourceAt(`tests/fixtures/logs/${name}.jsonl`).file.text(),
  );
  const logs = [...Object.values(UNRELATED), ...(await Promise.all(fixtures))];
  const [apart, joined] = [new MemoryLibrary(), new MemoryLibrary()];
  await apart.import(logs.map((log, index) => source(log, `${index}.jsonl`)));
  await joined.import([source(logs.join(''))]);
  expect(await turnsOf(joined)).toEqual(await turnsOf(apart));
  const report = await apart.report([source(logs.toReversed().join(''))]);
  expect(report).toMatchObject({ added: [], updated: [], sessions: { length: logs.length } });
});

it('keeps both of two different logs with equal ids, each growing by itself', async () => {
  const [one, other] = ['Apples', 'Pears'].map((fruit) =>
    new ClaudeLog().turn('Hello').turn(fruit),
  );
  const library = new MemoryLibrary();
  for (const log of [one, other, one]) await library.import([source(`${log}`)]);
  const readOn = library.follow();
  for (const text of ['Ripe', 'Sold']) await readOn(source(`${other.turn(text)}`));
  expect(await turnsOf(library)).toEqual(['1 Hello,2 Apples', '1 Hello,2 Pears,3 Ripe,4 Sold']);
});

it('keeps sessions apart whose messages have equal ids', async () => {
  const one = `${new ClaudeLog().turn('Apples')}`;
  const other = one.replace('Apples', 'Pears').replaceAll('"session-1"', '"session-2"');
  const library = new MemoryLibrary();
  for (const log of [one, other, other, one]) await library.import([source(log)]);
  expect(await turnsOf(library)).toEqual(['1 Apples', '1 Pears']);
});

it('takes nothing from a stored session that once went by a new log’s id', async () => {
  const resumed = `${new ClaudeLog().turn('Apples').turn('Cider')}`.replace(
    /"session-1"(?=.*Cider)/,
    '"session-2"',
  );
  const other = `${new ClaudeLog().turn('Pears')}`.replaceAll('"session-1"', '"session-2"');
  const library = new MemoryLibrary();
  for (const log of [resumed, other]) await library.import([source(log)]);
  expect(await turnsOf(library)).toEqual(['1 Apples,2 Cider', '1 Pears']);
});

it.each([
  ['Claude Code', () => `${new ClaudeLog().turn('One').turn('Two').turn('Two').turn('Four')}`],
  ['Codex', () => codexLog('kilo', 1)],
  ['Pi', () => readFileSync('tests/fixtures/logs/pi/tree.jsonl', 'utf8')],
  ['Gemini', () => OF_OTHER_AGENTS.gemini[0]!],
])('keeps every prompt of a %s log whose ids were scrubbed to one value', async (_, log) => {
  const scrubbed = log().replace(
    /"(uuid|parentUuid|sessionId|id|parentId)": ?"[^"]*"/g,
    '"$1":"X"',
  );
  const promptsOf = async (text: string) => (await readSession(text)).session.summary.stats.prompts;
  expect(await promptsOf(scrubbed)).toBe(await promptsOf(log()));
});

it('gives a followed log no new name at each write', async () => {
  const log = new ClaudeLog('old', { version: '2.0.1' }).prompt('Build it');
  const library = new MemoryLibrary();
  const readOn = library.follow();
  for (let step = 0; step < 20; step++) await readOn(source(`${log.run('make', `step ${step}`)}`));
  await readOn(source(`${log.reply('Built.')}`));
  const title = { type: 'summary', summary: 'The build', leafUuid: log.last };
  await library.import([source(`${JSON.stringify(title)}\n`)]);
  expect((await library.sessions()).map(({ session }) => session.summary.title)).toEqual([
    'The build',
  ]);
  expect([...library.threads.values()].flatMap(({ aliases = [] }) => aliases).length).toBeLessThan(
    4,
  );
});

it('reads token counts that were written as strings', async () => {
  const log = `${new ClaudeLog().turn('One')}`;
  const tokensOf = async (text: string) =>
    (await readSession(text)).session.summary.stats.outputTokens;
  expect(await tokensOf(log)).toBeGreaterThan(0);
  expect(await tokensOf(log.replace(/_tokens":(\d+)/g, '_tokens":"$1"'))).toBe(await tokensOf(log));
});

it('keeps the turns before a fault, and says so', async () => {
  const log = new ClaudeLog().turn('One');
  for (let index = 0; index < 200; index++) log.turn(`Turn ${index}`);
  const library = new MemoryLibrary();
  const report = await library.report([source(gzipSync(`${log}`).subarray(0, -500), 'cut.gz')]);
  expect((await turnsOf(library))[0]).toMatch(/^1 One,2 Turn 0/);
  expect(describeReport(report, { find: () => undefined }).message).toMatch(
    /Only a part of cut.gz/,
  );
});

it('names what is new, updated and unchanged', async () => {
  const library = new MemoryLibrary();
  const folder = (...logs: string[]) => logs.map((log, index) => source(log, `p/${index}.jsonl`));
  const { alpha, bravo, delta } = UNRELATED;
  await library.import(folder(alpha, bravo.split('\n').slice(0, 2).join('\n')));
  const report = await library.report(folder(alpha, bravo, delta));
  const find = (id: string) => library.records<never>('sessions').get(id);
  expect(describeReport(report, { find }).message).toBe(
    'Imported “Title delta”. Updated “Title bravo”. 1 session unchanged.',
  );
});

it('names the one file that was left out, and why', async () => {
  const files = [source(UNRELATED.alpha), source(`${UNRELATED.bravo}{\n`, 'bravo.jsonl')];
  const report = await new MemoryLibrary().report(files, { strict: true });
  expect(describeReport(report, { find: () => undefined }).message).toMatch(
    /^Imported 1 session\. Left out bravo\.jsonl: it has a broken record at line \d+/,
  );
});

it('stores a folder of many sessions in batches, and skips it the next time', async () => {
  const files = Array.from({ length: 120 }, (_, n) =>
    source(claudeLog(`s${n}`, n), `p/${n}.jsonl`),
  );
  const library = new MemoryLibrary();
  expect((await library.report(files)).added).toHaveLength(120);
  expect([library.records('sources').size, library.records('pending').size]).toEqual([120, 0]);
  expect(await library.report(files)).toMatchObject({ added: [], sessions: { length: 120 } });
});

describe('correcting what is stored', () => {
  const log = () => new ClaudeLog().turn('One for Quokka').turn('Two').turn('Three');

  async function misread() {
    const library = new KeptLibrary();
    await library.import([source(`${log().turn('Four')}`)]);
    library.tamper('talk', (json) => json.replace('"Two"', '"<wrapper>Two"'));
    await library.sweep({ words: ['Quokka'] });
    // Format 1 knew a text that was redacted by hand only by its placeholder.
    library.settings = {};
    for (const thread of library.threads.values()) thread.memory = undefined;
    const format = FORMATS.find(({ id }) => id === 'claude-code')!;
    format.version++;
    onTestFinished(() => void format.version--);
    return library;
  }

  it('takes a better reader’s text from a shorter copy, and keeps later turns and redactions', async () => {
    const library = await misread();
    const backup = await library.backup();
    expect((await library.report([source(`${log()}`)])).updated).toHaveLength(1);
    await library.import([source(`${log().turn('Four').turn('Ask Quokka')}`)]);
    await library.restore(backup);
    expect(library.dump()).not.toMatch(/wrapper|quokka/i);
    expect(await turnsOf(library)).toEqual([
      '1 One for [REDACTED:word#1],2 Two,3 Three,4 Four,5 Ask [REDACTED:word#1]',
    ]);
  });

  it('loses no turn to a shorter copy, and changes nothing the second time', async () => {
    const library = await misread();
    await library.import([source(`${log()}`)]);
    expect((await turnsOf(library))[0]).toMatch(/2 Two,3 Three,4 Four$/);
    expect((await library.report([source(`${log()}`)])).updated).toEqual([]);
  });

  it.each([
    ['1,120p', 'password', true],
    ['1,120p', 'word', false],
    ['/srv/shop/main.go', 'user', false],
    ['alice', 'user', false],
    ['my-token', 'password', false],
    ['https://hooks.example.com/shop', 'secret', false],
    ['/keys/x9Qz7LmP2vB8nR4tW6', 'secret', false],
  ])('brings back %s, which format 1 removed as a %s: %s', async (value, kind, comesBack) => {
    const file = source(`${new ClaudeLog().prompt('One').run(`sed -n '${value}' a.go`, 'done')}`);
    const library = new MemoryLibrary();
    await library.import([file]);
    expect(library.dump()).toContain(value);
    const old = new MemoryLibrary();
    const stored = (await file.file.text()).replaceAll(value, `[REDACTED:${kind}#1]`);
    await old.import([source(stored)]);
    for (const thread of old.threads.values()) thread.reader = undefined;
    await old.import([file]);
    expect(old.dump().includes(value)).toBe(comesBack);
    expect(old.dump().includes('[REDACTED')).toBe(!comesBack);
  });

  it.each(['codex', 'gemini'] as const)(
    'loses no turn to a %s log whose start was cut out',
    async (id) => {
      const [header, ...lines] = OF_OTHER_AGENTS[id][0]!.split('\n');
      const library = new MemoryLibrary();
      await library.import([source([header, ...lines].join('\n'))]);
      for (const thread of library.threads.values()) thread.reader = undefined;
      await library.import([source([header, ...lines.slice(2)].join('\n'))]);
      expect(library.dump()).toMatch(/Start \w+.*Began \w+/);
    },
  );

  it.each(['p/session-1/tool-results/', ''])(
    'takes the fuller tool output in “%s”',
    async (folder) => {
      const preview = '<persisted-output>\nFull output saved to: /x/tool-results/babcdefgh.txt';
      const main = source(`${new ClaudeLog().prompt('One').run('seq 9', preview)}`);
      const library = new MemoryLibrary();
      for (const text of ['First half', 'First half, second half', 'First'])
        await library.import([main, source(text, `${folder}babcdefgh.txt`)]);
      const outputs = [...library.records<string>('work').values()].join().match(/First[^"]*/g);
      expect(outputs).toEqual(['First half, second half']);
    },
  );
});
