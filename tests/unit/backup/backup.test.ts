import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { isBackup } from '$lib/core/backup/format';
import { addToChecksum } from '$lib/core/backup/write';
import { ClaudeLog } from '../../support/claude-log';
import { FIXTURE_LOGS } from '../../support/fixtures';
import { source, sourceAt } from '../../support/read';
import { KeptLibrary } from '../../support/upkeep';

const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

const full = new KeptLibrary();
for (const path of FIXTURE_LOGS) await full.import([sourceAt(path)]);
const sessions = (await full.sessions()).length;
full.marks = [{ thread: [...full.threads.keys()][0], node: 'session', note: 'Mine', star: true }];
const backup = await full.backup();

async function small(log = new ClaudeLog().turn('One')) {
  const library = new KeptLibrary();
  await library.import([source(`${log}`)]);
  return { library, thread: [...library.threads.keys()][0] };
}

/** Changes a one-session backup as a forger would, checksum and all. */
function forged(text: string, from: string | RegExp, to: string) {
  const [header, ...lines] = text.replace(from, to).trimEnd().split('\n');
  const records = lines.slice(0, -2);
  const check = JSON.stringify({ type: 'check', checksum: records.reduce(addToChecksum, '') });
  return [header, ...records, check, lines.at(-1)].join('\n');
}

it.each([
  ['packed', gzipSync(backup)],
  ['unpacked, with a BOM, CRLF and blank lines', `\uFEFF${backup.replaceAll('\n', '\r\n\r\n')}`],
])('gives back every format’s events and the marks: %s', async (_, file) => {
  expect(await isBackup(new Blob([file]))).toBe(true);
  const library = new KeptLibrary();
  expect(await library.restore(file)).toMatchObject({
    sessions,
    marks: 1,
    damaged: 0,
    isCut: false,
  });
  expect(library.content()).toEqual(full.content());
  const stored = [library.content(), [...library.chunks.keys()]];
  expect(await library.restore(file)).toMatchObject({ sessions: 0, unchanged: sessions, marks: 0 });
  expect([library.content(), [...library.chunks.keys()]]).toEqual(stored);
});

it('takes no log for a backup', async () => {
  for (const content of [
    '',
    '\x1f',
    `${new ClaudeLog().turn(backup.slice(0, 80))}`,
    gzipSync('{}'),
  ])
    expect(await isBackup(new Blob([content]))).toBe(false);
});

it('keeps newer events, titles, notes and redactions, and fills in the rest', async () => {
  const log = new ClaudeLog().turn('One Quokka').raw({ type: 'custom-title', customTitle: 'Old' });
  const { library, thread } = await small(log);
  const pick = (time: number) => ({ mode: 'fork' as const, time });
  library.marks = [{ thread, node: 'session', note: 'Older', star: true, picks: [pick(1)] }];
  const old = await library.backup();
  await library.import([
    source(`${log.turn('Two').raw({ type: 'custom-title', customTitle: 'New' })}`),
  ]);
  await library.sweep({ words: ['quokka'] });
  library.marks = [{ thread, node: 'session', note: 'Newer', picks: [pick(2)] }];
  const { threads } = library.content();
  expect(await library.restore(old)).toMatchObject({ sessions: 0, keptBoth: ['“New”'] });
  expect(library.content()).toEqual({
    threads,
    marks: [
      {
        thread,
        node: 'session',
        note: 'Newer\n\nFrom a backup:\n\nOlder',
        star: true,
        picks: [pick(1), pick(2)],
      },
    ],
  });
});

it('adds the events that only the backup has', async () => {
  const log = new ClaudeLog().turn('One');
  const [shorter, longer] = [await small(log), await small(log.turn('Two'))];
  expect(await shorter.library.restore(await longer.library.backup())).toMatchObject({
    sessions: 1,
  });
  expect((await shorter.library.sessions())[0].session.summary.stats.prompts).toBe(2);
});

it('lets no word, access or weaker setting out or in', async () => {
  const { library } = await small(new ClaudeLog().turn('For Quokka'));
  const risky = { words: ['quokka'], agentTools: true, maskPersonal: false, downloads: '$(id)' };
  library.settings = { theme: 'dark', ...risky };
  const text = await library.backup(risky.words);
  expect(text).not.toMatch(/quokka|agentTools|maskPersonal|downloads/i);
  const other = new KeptLibrary();
  await other.restore(text.replace('{"theme":"dark"}', JSON.stringify(library.settings)));
  expect(other.settings).toEqual({ theme: 'dark' });
});

it('redacts what it restores, and refuses ids that are not ours', async () => {
  const { library, thread } = await small();
  library.marks = [{ thread, node: 'session', note: 'One' }];
  const text = await library.backup();
  const other = new KeptLibrary();
  for (const [from, to] of [
    [/"event":\{(.*?)"id":"\w+"/, `"event":{$1"id":"${TOKEN}"`],
    ['"node":"session"', '"node":"<img>"'],
    [`"mark":{"thread":"${thread}"`, `"mark":{"thread":"${'0'.repeat(16)}"`],
  ] as const)
    expect(await other.restore(forged(text, from, to))).toMatchObject({ sessions: 0, damaged: 1 });
  expect(other.dump()).toBe('[]');
  await other.restore(forged(text, /"(One|log\.jsonl|Claude Code)"/g, `"${TOKEN}"`));
  expect(other.marks[0].note).toBe('[REDACTED:github-token#1]');
  expect(other.dump()).not.toContain(TOKEN);
});

it('names a newer version and a damaged start', async () => {
  const library = new KeptLibrary();
  await expect(library.restore(backup.replace('"version":2', '"version":3'))).rejects.toThrow(
    /newer Coppice \(format 3/,
  );
  await expect(library.restore(backup.slice(0, 30))).rejects.toThrow(/damaged at its start/);
});

it('stores only whole, true sessions from a cut or garbled file, and says so', async () => {
  const packed = gzipSync(backup);
  const plain = Buffer.from(backup);
  const { threads } = full.content();
  const harm = fc.tuple(
    fc.constantFrom(packed, plain),
    fc.integer({ min: 20, max: 95 }),
    fc.boolean(),
  );
  await fc.assert(
    fc.asyncProperty(harm, async ([bytes, percent, isCut]) => {
      const at = Math.floor((bytes.length * percent) / 100);
      const library = new KeptLibrary();
      const report = await library
        .restore(isCut ? bytes.subarray(0, at) : bytes.with(at, bytes[at] ^ 1))
        .catch((error) => ({ isCut: /damaged/.test(error.message), damaged: 0 }));
      expect(report.isCut || report.damaged > 0).toBe(true);
      for (const thread of library.content().threads) expect(threads).toContainEqual(thread);
      await library.restore(packed);
      expect(library.content()).toEqual(full.content());
    }),
    { seed: 1, numRuns: 12 },
  );
});

it('keeps the library as it was when storage is full', async () => {
  const { library } = await small();
  const before = library.dump();
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  onTestFinished(() => put.mockRestore());
  await expect(library.restore(backup)).rejects.toMatchObject({ name: 'QuotaExceededError' });
  expect(library.dump()).toBe(before);
});
