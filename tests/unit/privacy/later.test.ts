import { describe, expect, it } from 'vitest';
import { withWords } from '$lib/core/redact/words';
import { annotations } from '$lib/services/annotations';
import { commitJobs, newJob } from '$lib/services/commit';
import { readSetting, writeSetting } from '$lib/storage/settings';
import { ClaudeLog } from '../../support/claude-log';
import { OPTIONS, source } from '../../support/read';
import { KeptLibrary } from '../../support/upkeep';

it('keeps found and selected values out of a restored library', async () => {
  const library = new KeptLibrary();
  const log = new ClaudeLog().turn('Set up Quokkaburg with DB_PASSWORD=kestrel-maple-77x');
  await library.import([source(`${log}`)]);
  await library.sweep({ words: ['Quokkaburg'] });
  const backup = await library.backup();
  expect(backup).not.toMatch(/quokka|kestrel/i);

  const restored = new KeptLibrary();
  await restored.restore(backup);
  await restored.import([source(`${log.turn('Try kestrel-maple-77x in Quokkaburg')}`)]);
  const stored = JSON.stringify(restored.content());
  expect(stored).toContain('Try [REDACTED:password#1] in [REDACTED:word#1]');
  expect(stored).not.toMatch(/quokka|kestrel/i);
});

it('restores what was removed from shares, beside the library’s own removals', async () => {
  const [library, restored] = [new KeptLibrary(), new KeptLibrary()];
  await library.import([source(`${new ClaudeLog().turn('Hello')}`)]);
  const [thread] = library.threads.keys();
  const [saved, own] = ['Quokkaburg', 'Wombatville'].map((text) => withWords([], [text]));
  await library.run(() => writeSetting('shareRemovals', { [thread]: saved }));
  await restored.run(() => writeSetting('shareRemovals', { [thread]: own }));
  const backup = await library.backup();
  expect(backup).not.toMatch(/quokka/i);

  await restored.restore(backup);
  await restored.restore(backup);
  expect(await restored.run(() => readSetting('shareRemovals'))).toEqual({
    [thread]: [...own, ...saved],
  });
});

describe.each([
  ['found', 'kestrel-maple-77x', '[REDACTED:password#1]'],
  ['selected', 'Quokkaburg', '[REDACTED:word#1]'],
])('a %s value', (_, value, placeholder) => {
  const start = () => new ClaudeLog().turn('Set up Quokkaburg').turn('Go on');

  /** Only the last turn of the session says that the password is one. */
  async function stored() {
    const library = new KeptLibrary();
    await library.import([source(`${start().turn('DB_PASSWORD=kestrel-maple-77x')}`)]);
    await library.sweep({ words: ['Quokkaburg'] });
    return library;
  }

  function fork() {
    const log = new ClaudeLog('session-2').wait(60);
    for (const record of start().records) log.raw({ ...record, sessionId: 'session-2' });
    return log.from(start().last);
  }

  it.each([
    ['a later turn', () => start().turn('Other').wait(60)],
    ['a fork', fork],
    ['a subagent', () => new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' })],
  ])('stays out of %s that is imported alone', async (_, log) => {
    const library = await stored();
    await library.import([source(`${log().turn(`Try ${value} now`)}`)]);
    expect(library.dump()).toContain(`Try ${placeholder} now`);
    expect(library.dump()).not.toMatch(/quokka|kestrel/i);
  });

  it('stays out of a note', async () => {
    const library = await stored();
    const [thread] = library.threads.keys();
    const mark = { thread: thread!, node: 'root', note: `Try ${value} now` };
    await library.run(() => annotations.save([mark], []));
    expect(library.marks).toEqual([{ ...mark, note: `Try ${placeholder} now` }]);
  });
});

it('takes a value out of earlier notes when a later turn names it, and numbers the next anew', async () => {
  const library = new KeptLibrary();
  const log = new ClaudeLog().turn('Try kestrel-maple-77x on staging');
  await library.import([source(`${log}`)]);
  const [thread] = library.threads.keys();
  library.marks = [{ thread: thread!, node: 'root', note: 'It was kestrel-maple-77x' }];
  await library.import([source(`${log.turn('DB_PASSWORD=kestrel-maple-77x')}`)]);
  const subagent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' });
  await library.import([source(`${subagent.turn('DB_PASSWORD=heron-birch-41q')}`)]);
  expect(library.marks[0]!.note).toBe('It was [REDACTED:password#1]');
  expect(library.dump()).toContain('DB_PASSWORD=[REDACTED:password#2]');
  expect(library.dump()).not.toMatch(/kestrel|heron/);
});

describe('an import that is under way in another tab', () => {
  async function importedDuring(change: (library: KeptLibrary) => Promise<unknown>) {
    const log = new ClaudeLog().turn('Ask mkowalski about Quokkaburg: jane.doe@northwind.com');
    // Enough for several chunks, so that the account's name turns up after its first use.
    for (let turn = 0; turn < 4; turn++) log.turn('Go on', 'and so on '.repeat(40_000));
    const library = new KeptLibrary();
    const job = newJob(OPTIONS);
    await library.run(async () => {
      await job.read(source(`${log.turn('See /home/mkowalski/notes')}`));
      await job.prepare(true);
    });
    await change(library);
    await library.run(() => commitJobs([job]));
    return library.dump().replaceAll('and so on ', '');
  }

  it('loses a word that is redacted meanwhile', async () => {
    const stored = await importedDuring((library) => library.sweep({ words: ['Quokkaburg'] }));
    expect(stored).toContain('Ask mkowalski about [REDACTED:word#1]');
    expect(stored).not.toMatch(/quokka/i);
  });

  it('is masked if masking is switched on meanwhile', async () => {
    const switchOn = () => writeSetting('maskPersonal', true);
    const stored = await importedDuring((library) => library.run(switchOn));
    expect(stored).toContain('about Quokkaburg');
    expect(stored).not.toMatch(/kowalski|jane\.doe/i);
  });
});
