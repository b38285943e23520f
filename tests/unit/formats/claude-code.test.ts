import { describe, expect, it } from 'vitest';
import { historyOf } from '../../../src/lib/core/model/session';
import { ClaudeLog } from '../../support/claude-log';
import { numbered, saidUpTo, turnLines } from '../../support/outline';
import { MemoryLibrary, readSession, readSessions, source } from '../../support/read';

const read = (log: ClaudeLog) => readSession(String(log));
const problemsOf = ({ outcomes }) =>
  outcomes[0].problems.map(({ line, kind }) => `${line} ${kind}`);

describe('links', () => {
  it('shows both sides of a rewind, with the later one live', async () => {
    const log = new ClaudeLog().turn('Start');
    const fork = log.last;
    log.turn('Use a cache', 'Cached.').from(fork).turn('Use a table', 'Tabled.');
    const { session } = await read(log);
    expect(turnLines(session)).toEqual([
      '1 Start',
      '2 Use a cache (abandoned under 1)',
      '3 Use a table',
    ]);
    expect(numbered(session, '3').tip).toBe(true);
    expect(session.summary.stats.branchPoints).toBe(1);
    expect(saidUpTo(session, '2')).toEqual(['Start', 'Done.', 'Use a cache', 'Cached.']);
    expect(saidUpTo(session, '3')).toEqual(['Start', 'Done.', 'Use a table', 'Tabled.']);
  });

  it('takes a second parentless prompt for an edit of the first', async () => {
    const { session } = await read(new ClaudeLog().turn('Frist').from(null).turn('First'));
    expect(turnLines(session)).toEqual(['2 First', '1 Frist (abandoned under session)']);
    expect(session.summary.stats.branchPoints).toBe(1);
  });

  it('sees a rewind that a command to the client follows, and one over a first slash command', async () => {
    const log = new ClaudeLog().turn('Start').record({ type: 'attachment' });
    const hidden = log.last;
    log.turn('Old way').from(hidden).prompt('<command-name>/model</command-name>').turn('New way');
    expect(saidUpTo((await read(log)).session, '4')).not.toContain('Old way');
    const first = new ClaudeLog()
      .turn('<command-message>review</command-message>')
      .from(null)
      .turn('Instead');
    expect(saidUpTo((await read(first)).session, '2')).toEqual(['Instead', 'Done.']);
  });

  it('keeps the live end when an earlier turn’s result comes late', async () => {
    const log = new ClaudeLog().prompt('One').call('Bash', { command: 'make' });
    const call = log.last;
    const { session } = await read(log.turn('Two').from(call).result('Built.'));
    expect(turnLines(session)).toEqual(['1 One', '2 Two']);
  });

  it('joins a record whose parent was never written to the one before it', async () => {
    const result = await read(new ClaudeLog().turn('One').from('lost').turn('Two'));
    expect(saidUpTo(result.session, '2')).toEqual(['One', 'Done.', 'Two', 'Done.']);
    expect(numbered(result.session, '2').inferred).toBe(true);
    expect(problemsOf(result)).toEqual(['3 missing-parent']);
  });

  it('finds a parent that is written after its child', async () => {
    const log = new ClaudeLog()
      .prompt('One')
      .record({ type: 'attachment' })
      .say('Early')
      .reply('Late')
      .turn('Two');
    log.records.splice(1, 2, log.records[2]!, log.records[1]!);
    const result = await read(log);
    expect(saidUpTo(result.session, '2')).toEqual(['One', 'Early', 'Late', 'Two', 'Done.']);
    expect(problemsOf(result)).toEqual([]);
  });

  it('breaks a circle and loses nothing', async () => {
    const log = new ClaudeLog().turn('One').turn('Two').turn('Three');
    log.records[2]!.parentUuid = log.records[5]!.uuid;
    const result = await read(log);
    expect(turnLines(result.session)).toEqual(['1 One', '2 Two', '3 Three']);
    expect(problemsOf(result)).toEqual(['3 cycle']);
  });

  it('sees no branch and no tip in hook progress', async () => {
    const log = new ClaudeLog().prompt('One').call('Read', { file_path: 'a.ts' });
    const call = log.last;
    const tick = log.record({ type: 'progress' }).last;
    log.from(call).result('text').reply('Read it.').from(tick).turn('Two');
    log.from(call).record({ type: 'progress' });
    const { session } = await read(log);
    expect(turnLines(session)).toEqual(['1 One', '2 Two']);
    expect(saidUpTo(session, '2')).toContain('Read it.');
    expect(session.summary.stats.branchPoints).toBe(0);
  });

  it('keeps both results of parallel calls in the history', async () => {
    const log = new ClaudeLog().prompt('One').call('Read', { file_path: 'a.ts' }, { id: 'msg' });
    const [first, firstCall] = [log.last, log.lastCall];
    log.call('Read', { file_path: 'b.ts' }, { id: 'msg' }).result('b');
    log.from(first).result('a', { call: firstCall }).reply('Both.').turn('Two');
    const { session } = await read(log);
    const kinds = historyOf(session.spans.get(numbered(session, '1').id)!.last).map(
      ({ entry }) => entry.kind,
    );
    expect(kinds).toEqual(['prompt', 'call', 'call', 'result', 'result', 'reply']);
    expect(numbered(session, '1.1').label).toBe('Read a.ts, b.ts');
    expect(session.summary.stats).toMatchObject({
      branchPoints: 0,
      toolCalls: 2,
      outputTokens: 30,
    });
  });

  it('shows replayed records once, also when the copy has no parent', async () => {
    const log = new ClaudeLog().turn('One').compact('Summary').turn('Two');
    const copies = log.records.slice(0, 2).map((record) => ({ ...record, parentUuid: null }));
    for (let times = 0; times < 5; times++) log.records.push(...copies);
    const { session } = await read(log.turn('Three'));
    expect(turnLines(session)).toEqual(['1 One', '2 Two', '3 Three']);
    expect(session.summary.stats).toMatchObject({ prompts: 3, compactions: 1, outputTokens: 30 });
  });

  it('keeps the words of another message under a repeated id', async () => {
    const log = new ClaudeLog().turn('One');
    const { library } = await read(log.prompt('Different words', { uuid: log.records[0]!.uuid }));
    expect(library.dump()).toContain('Different words');
  });

  it('continues over a compaction that names no parent', async () => {
    const { session } = await read(
      new ClaudeLog().turn('One').from(null).compact('Summary').turn('Two'),
    );
    expect(turnLines(session)).toEqual(['1 One', '2 Two']);
  });
});

describe('inputs', () => {
  it('counts typed and queued prompts, and nothing that the client wrote', async () => {
    const attachment = {
      type: 'queued_command',
      commandMode: 'prompt',
      prompt: 'Mind the rounding',
    };
    const log = new ClaudeLog()
      .prompt('<system-reminder>Injected</system-reminder>Add tax')
      .call('Bash', { command: 'npm test' })
      .record({ type: 'attachment', attachment })
      .result('ok')
      .prompt('Skill body', { isMeta: true })
      .prompt('[Request interrupted by user]')
      .prompt('<command-name>/model</command-name><command-args>opus</command-args>')
      .prompt('<bash-input>ls</bash-input>')
      .raw({ type: 'queue-operation', content: [{ type: 'text', text: 'Mind the rounding' }] });
    const { session } = await read(log);
    expect(turnLines(session)).toEqual([
      '1 Add tax',
      '2 Mind the rounding',
      '3 /model opus',
      '4 ! ls',
    ]);
    expect(session.summary.stats.prompts).toBe(2);
  });

  it('finds the person’s words behind the client’s blocks in one record', async () => {
    const blocks = [
      '[Request interrupted by user]',
      'Never touch prod\n<system-reminder>Injected</system-reminder>',
    ];
    const log = new ClaudeLog().turn('One').prompt(blocks.map((text) => ({ type: 'text', text })));
    expect(turnLines((await read(log)).session)).toEqual(['1 One', '2 Never touch prod']);
  });

  it('keeps a summary without the orders that the client wraps it in', async () => {
    const wrapped =
      'This session is being continued from an earlier one.\n\nThe cart is done.\nContinue the conversation from where it stopped.';
    const { session, load } = await read(new ClaudeLog().turn('One').compact(wrapped));
    expect(await load([...session.events.values()].slice(-1))).toMatchObject([
      { text: 'The cart is done.' },
    ]);
  });

  it('counts the largest usage of a reply once', async () => {
    const log = new ClaudeLog().prompt('One');
    for (const output_tokens of [5, 40, 40])
      log.assistant({ type: 'thinking', thinking: '' }, { id: 'msg', usage: { output_tokens } });
    expect((await read(log)).session.summary.stats.outputTokens).toBe(40);
  });

  it('prefers the name, then the title, then a summary of its own records', async () => {
    const log = new ClaudeLog().turn('First prompt');
    const title = async () => (await read(log)).session.summary.title;
    log.raw({ type: 'summary', summary: 'Another session', leafUuid: 'elsewhere' });
    expect(await title()).toBe('First prompt');
    log.raw({ type: 'summary', summary: 'Summary', leafUuid: log.last });
    expect(await title()).toBe('Summary');
    log.raw({ type: 'ai-title', aiTitle: 'Title' });
    expect(await title()).toBe('Title');
    log.raw({ type: 'custom-title', customTitle: 'Name' });
    expect(await title()).toBe('Name');
  });

  it('never takes a denied or failed edit for a change', async () => {
    const log = new ClaudeLog()
      .prompt('Edit')
      .edit('/a.ts')
      .say('Next')
      .call('Edit', { file_path: '/b.ts' })
      .deny('leave it');
    const { session } = await read(
      log.call('Write', { file_path: '/c.ts' }).result('No', { error: true }),
    );
    expect(numbered(session, '1')).toMatchObject({ files: ['/a.ts'], failed: 1 });
    expect(numbered(session, '1.2').label).toMatch(/rejected$/);
  });

  it('keeps a result of 12.8 million characters whole', async () => {
    const text = 'a line of output\n'.repeat(753_000);
    const { session, load } = await read(new ClaudeLog().prompt('One').run('cat big', text));
    const [result] = await load([...session.events.values()].slice(-1));
    expect(result.kind === 'result' && result.text === text).toBe(true);
  });
});

describe('subagents', () => {
  const parent = (details?: object) =>
    new ClaudeLog()
      .prompt('One')
      .call('Task', { description: 'Count', prompt: 'Count the files' })
      .result('Two.', { details });
  const child = (common: object) =>
    new ClaudeLog('session-1', { isSidechain: true, ...common })
      .prompt('Count the files', { uuid: 'side-root' })
      .record({ type: 'attachment', uuid: 'side-attachment' })
      .assistant(
        { type: 'tool_use', id: 'side-call', name: 'Bash', input: { command: 'ls' } },
        {},
        { uuid: 'side-a' },
      );

  it.each([
    ['inline', [source(`${parent()}${child({})}`)]],
    [
      'beside the session',
      [
        source(String(child({ agentId: 'a1' })), 'agent-a1.jsonl'),
        source(String(parent({ agentId: 'a1' }))),
      ],
    ],
    [
      'in a folder, linked by its meta file',
      [
        source(String(parent()).replace('Count the files', 'Other words'), 'p/session-1.jsonl'),
        source(String(child({ agentId: 'a1' })), 'p/session-1/subagents/agent-a1.jsonl'),
        source(
          JSON.stringify({ toolUseId: parent().lastCall }),
          'p/session-1/subagents/agent-a1.meta.json',
        ),
      ],
    ],
  ])('hangs one %s under its call', async (_, files) => {
    const { session } = await readSession(files);
    expect(numbered(session, '1.1')).toMatchObject({ kind: 'subagent', label: 'Count', calls: 1 });
    expect(numbered(session, '1.1.1').label).toBe('Looked around with ls');
    expect(session.summary.stats).toMatchObject({ prompts: 1, toolCalls: 1, subagents: 1 });
  });

  it('names a subagent log that is missing', async () => {
    expect((await read(parent({ agentId: 'a1' }))).session.summary.missing).toEqual([
      '1 subagent log',
    ]);
  });

  it('keeps sessions apart that name the same stored output', async () => {
    const preview = '<persisted-output>\nFull output saved to: /x/tool-results/babcdefgh.txt';
    const files = ['a', 'b'].flatMap((id) => [
      source(String(new ClaudeLog(id).prompt('One').run('seq 9', preview)), `p/${id}.jsonl`),
      source(`Output of ${id}`, `p/${id}/tool-results/babcdefgh.txt`),
    ]);
    const library = new MemoryLibrary();
    for (const file of files.toReversed()) await library.import([file]);
    expect((await library.sessions()).map(({ session }) => session.summary.missing)).toEqual([
      [],
      [],
    ]);
  });

  it('passes over a warm-up', async () => {
    const warmUp = new ClaudeLog('session-1', { isSidechain: true, agentId: 'w' }).turn('Warmup');
    expect(await readSessions([source(String(warmUp))])).toEqual([]);
  });

  it('joins stored output, and keeps a stray file of such a name out', async () => {
    const preview =
      '<persisted-output>\nFull output saved to: /x/session-1/tool-results/babcdefgh.txt\n\nPreview';
    const log = source(String(new ClaudeLog().prompt('One').run('seq 9', preview)));
    const { session, library } = await readSession([
      log,
      source('The whole output', 'babcdefgh.txt'),
      source('A private note', 'backup123.txt'),
    ]);
    expect(session.summary.missing).toEqual([]);
    expect(library.dump()).toContain('The whole output');
    expect(library.dump()).not.toContain('A private note');
  });
});
