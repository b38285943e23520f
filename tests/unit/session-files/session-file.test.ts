import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../../src/lib/core/formats/registry';
import { TARGETS, type Target } from '../../../src/lib/core/session-files/agents';
import { HISTORY_TOKENS } from '../../../src/lib/core/session-files/trim';
import { cutAt } from '../../../src/lib/core/tree/cut';
import type { BriefRequest } from '../../../src/lib/core/resume/request';
import { estimateTokens } from '../../../src/lib/core/text/tokens';
import { ClaudeLog } from '../../support/claude-log';
import { expectHistory, expectValid, partsOf, requestIn } from '../../support/model-request';
import { readSession, source } from '../../support/read';
import { fileAt } from '../../support/session-file';

const ALL = Object.keys(TARGETS) as Target[];
const LOGS = FORMATS.flatMap(({ id }) =>
  readdirSync(`tests/fixtures/logs/${id}`).map((name) => `${id}/${name}`),
);
const fixture = (name: string) => readFileSync(`tests/fixtures/logs/${name}`, 'utf8');

async function written(
  log: ClaudeLog | string,
  number?: string,
  more: Partial<BriefRequest> = {},
  words: string[] = [],
) {
  const opened = await readSession(String(log));
  const node = opened.session.nodes.find((node) => node.number === number)!;
  const file = await fileAt(opened, node.id, 'claude-code', more, words);
  const parts = partsOf(requestIn(file.content));
  expectValid(parts);
  return { file, parts, closing: parts.at(-1)!.text! };
}

describe.each(ALL)('a file for %s', (target) => {
  it.each(LOGS)('holds just the history of every node of %s', async (name) => {
    const opened = await readSession(fixture(name));
    for (const { id } of opened.session.nodes) {
      for (const mode of ['continue', 'fork'] as const) {
        const parts = partsOf(requestIn((await fileAt(opened, id, target, { mode })).content));
        expectValid(parts);
        await expectHistory(parts, opened, cutAt(opened.session, id, mode).history);
        expect(parts.at(-1)).toEqual({
          kind: 'assistant',
          text: expect.stringMatching(/\(coppice origin \S+\)$/),
        });
      }
    }
  });

  it('adds nothing to the original when it is imported, and is a session alone', async () => {
    const opened = await readSession(fixture('claude-code/session.jsonl'));
    const turn = opened.session.nodes.find(({ number }) => number === '1')!;
    const { content } = await fileAt(opened, turn.id, target);
    await opened.library.import([source(content)]);
    expect((await opened.library.sessions()).map(({ session }) => session.nodes)).toEqual([
      opened.session.nodes,
    ]);
    const alone = await readSession(content);
    expect(alone.outcomes[0]!.problems).toEqual([]);
    expect(alone.session.summary).toMatchObject({
      format: target,
      stats: { toolCalls: turn.calls },
    });
  });

  it('keeps the rules of the APIs whatever a log holds', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('', ' \n', '\ud83d', '__proto__'),
    );
    const step = fc.tuple(fc.nat(7), text, text);
    const property = fc.asyncProperty(fc.array(step, { maxLength: 14 }), async (steps) => {
      const log = new ClaudeLog().say('Starting.');
      for (const [kind, a, b] of steps) {
        [
          () => log.prompt(a),
          () => log.reply(a),
          () => log.call(a, { [b]: a, nested: { list: [b] } }),
          () => log.result(a),
          () => log.result(a, { call: b }),
          () => log.assistant({ type: 'tool_use', id: 'the same id', name: b, input: {} }),
          () => log.assistant({ type: 'thinking', thinking: a }),
          () => log.compact(a),
        ][kind]!();
      }
      const { content } = await fileAt(await readSession(String(log)), 'session', target);
      expectValid(partsOf(requestIn(content)));
      expect(content).not.toMatch(/\\ud[89a-f]/);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

it('puts each result of calls made together after its own call', async () => {
  const log = new ClaudeLog().prompt('Look').call('Read', { file_path: 'a.ts' });
  const first = log.lastCall;
  log
    .call('Read', { file_path: 'b.ts', limit: 5 })
    .result('text of b')
    .result('text of a', { call: first });
  const { parts } = await written(log);
  expect(parts.slice(1, 5).map(({ input, text }) => input ?? text)).toEqual([
    { file_path: 'a.ts' },
    'text of a',
    { file_path: 'b.ts', limit: 5 },
    'text of b',
  ]);
});

it('starts with the last summary, then what its compaction kept', async () => {
  const log = new ClaudeLog()
    .turn('Oldest', 'One')
    .compact('First summary')
    .turn('Older', 'Two')
    .prompt('Kept');
  const compactMetadata = { preservedSegment: { headUuid: log.last } };
  log.reply('Three').compact('Second summary');
  Object.assign(log.records.at(-2)!, { compactMetadata });
  const { parts, file } = await written(log.turn('Newest', 'Four'));
  expect(parts.slice(0, -1).map(({ text }) => text!.split('\n').at(-1))).toEqual([
    'Second summary',
    'Kept',
    'Three',
    'Newest',
    'Four',
  ]);
  expect(file.fromCompaction).toBe(true);
});

it('goes back past a compaction whose summary cannot be read', async () => {
  const { parts } = await written(new ClaudeLog().turn('Oldest').compact('').turn('Newest'));
  expect(parts[0]!.text).toBe('Oldest');
});

/** A Pi log. Entries are messages unless they name a type, and have the ids e0, e1 and so on. */
const piLog = (...entries: object[]) =>
  [
    { type: 'session', version: 3, id: 's', cwd: '/shop', timestamp: '2026-06-01T09:00:00Z' },
    ...entries.map((entry, id) => ({
      id: `e${id}`,
      ...('type' in entry ? entry : { type: 'message', message: entry }),
    })),
  ]
    .map((record) => JSON.stringify(record))
    .join('\n');

it('leaves out what the user hid from the model', async () => {
  const { file } = await written(
    piLog(
      { role: 'user', content: 'Hello' },
      {
        role: 'bashExecution',
        command: 'cat diary',
        output: 'Dear diary',
        excludeFromContext: true,
      },
      { role: 'user', content: 'Go on' },
    ),
  );
  expect(file.content).toContain('Go on');
  expect(file.content).not.toContain('diary');
});

it('applies the agent’s newest edits to its context, also to a cut before them', async () => {
  const edit = (targetId: string, content?: string) => ({
    type: 'context_edit',
    targetId,
    replacement: content ? { content } : null,
  });
  const log = piLog(
    { role: 'user', content: 'List' },
    { role: 'assistant', content: [{ type: 'toolCall', id: 'c', name: 'ls', arguments: {} }] },
    { role: 'toolResult', toolCallId: 'c', content: 'Long listing' },
    { role: 'assistant', content: [{ text: 'Broke' }, { text: 'off' }] },
    { role: 'user', content: 'Go on' },
    edit('e2', 'First digest'),
    edit('e2', 'Second digest'),
    edit('e3'),
    { role: 'assistant', content: 'Done' },
  );
  const texts = async (number: string) =>
    (await written(log, number)).parts.flatMap(({ text }) => text ?? []).join('|');
  expect(await texts('1')).toMatch(/^List\|Second digest\|\[Note from Coppice/);
  expect(await texts('2')).toMatch(/^List\|Second digest\|Go on\|Done/);
});

it('keeps the new text of a reply that held only thinking', async () => {
  const { parts } = await written(
    piLog(
      { role: 'user', content: 'Think' },
      { role: 'assistant', content: [{ type: 'thinking', thinking: 'Hmm' }] },
      { role: 'user', content: 'Go on' },
      { type: 'context_edit', targetId: 'e1', replacement: { content: 'I weighed it' } },
      { role: 'assistant', content: 'Done' },
    ),
  );
  expect(parts.map(({ text }) => text).join('|')).toMatch(/^Think\|I weighed it\|Go on\|Done/);
});

it.each([150, 3000])(
  'trims %i long outputs from the oldest, keeps the prompts, and says so',
  async (count) => {
    const log = new ClaudeLog().prompt('Never touch the cart');
    const output = (index: number) => `Output ${index}: ${'line of text\n'.repeat(500)}`;
    for (let index = 0; index < count; index++) log.run(`cat ${index}`, output(index));
    const { parts, file, closing } = await written(log);
    expect(estimateTokens(parts.map(({ text }) => text).join())).toBeLessThan(HISTORY_TOKENS);
    expect(file.tokens).toBeGreaterThan(HISTORY_TOKENS * 0.95);
    expect(parts[0]!.text).toBe('Never touch the cart');
    expect(parts[2]!.text).toContain('characters trimmed');
    expect(parts.at(-2)!.text).toBe(output(count - 1));
    expect(closing).toContain('had to be trimmed');
    expect(closing.includes('left out')).toBe(count > 150);
    expect(file.dropped).toBe(count - parts.filter(({ kind }) => kind === 'call').length);
  },
);

it('warns of placeholders and later changes, and removes words listed after the import', async () => {
  const log = new ClaudeLog()
    .turn('Bill Initech for coppice')
    .prompt('Next')
    .edit('/home/dev/shop/initech/bill.ts');
  const { file, closing } = await written(log, '1', { goal: 'Call Initech' }, [
    'initech',
    'coppice',
  ]);
  expect(JSON.stringify(file)).not.toMatch(/initech/i);
  expect(closing).toMatch(
    /stands for a possible secret[^]*may still be on disk: .*bill\.ts[^]*\(coppice origin /,
  );
  expect(file.folder).toBe('/home/dev/shop');
});

it('opens with the explored answer, and lets the other answers of that call stand', async () => {
  const ask = (question: string, ...labels: string[]) => ({
    question,
    options: labels.map((label) => ({ label })),
  });
  const log = new ClaudeLog()
    .prompt('Add a queue')
    .call('AskUserQuestion', {
      questions: [ask('Store?', 'Postgres', 'Redis'), ask('Tests?', 'Yes', 'No')],
    })
    .result('Chose the table', { details: { answers: { 'Store?': 'Postgres', 'Tests?': 'No' } } });
  const opened = await readSession(String(log));
  const { id } = opened.session.nodes.find(({ label }) => label === 'Redis')!;
  const file = await fileAt(opened, id, 'pi', {
    explore: { answer: '', option: id, planOnly: true },
  });
  expect(file.prompt).toMatch(
    /^My answer to “Store\?”: Redis — My answer to “Tests\?”: No — Plan only/,
  );
  expect(file.content).toContain(`/${id})`);
  expect(file.content).not.toContain('Chose the table');
});

it('holds the nodes that the user added, and words its note in the session’s language', async () => {
  const added = [{ label: 'Idea', text: 'Cache it' }, { label: 'Not yet' }];
  const { parts, closing } = await written(new ClaudeLog().turn('결제를 고쳐 줘'), '1', {
    added,
    mode: 'fork',
  });
  expect(parts.slice(0, -1).map(({ text }) => text)).toEqual([
    '결제를 고쳐 줘',
    'Done.',
    'Idea\n\nCache it',
  ]);
  expect(closing).toContain('Coppice의 메모');
});
