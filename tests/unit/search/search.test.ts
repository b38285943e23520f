import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { Mark } from '../../../src/lib/core/model/mark';
import { originMarker } from '../../../src/lib/core/model/origin';
import { hitOf } from '../../../src/lib/core/search/hit';
import { Matcher } from '../../../src/lib/core/search/matcher';
import { parseQuery } from '../../../src/lib/core/search/query';
import { inReadingOrder } from '../../../src/lib/core/search/reading-order';
import { scan } from '../../../src/lib/core/search/scan';
import { findRanges } from '../../../src/lib/core/search/terms';
import { ClaudeLog } from '../../support/claude-log';
import { MemoryLibrary, readSession, source } from '../../support/read';

async function libraryOf(logs: unknown[], marks: Omit<Mark, 'thread'>[] = []) {
  const library = new MemoryLibrary();
  await library.import(logs.map((log, index) => source(String(log), `${index}.jsonl`)));
  const sessions = (await library.sessions()).map(({ session }) => session);
  const targets = sessions.map(({ summary, threads }) => ({
    summary,
    threads,
    marks: marks.map((mark) => ({ ...mark, thread: summary.id })),
  }));
  async function hits(text: string, forModel = false) {
    const query = { ...parseQuery(text), forModel };
    const found = [];
    const scanning = scan(query, targets, (keys, part) =>
      Promise.all(keys.map((key) => library.readPart(key, part))),
    );
    for await (const { matches } of scanning)
      found.push(...matches.map((match) => hitOf(match, query.terms)));
    return found;
  }
  const lines = async (text: string, forModel = false) =>
    (await hits(text, forModel)).map(({ label, text }) => `${label}: ${text}`);
  return { hits, lines, sessions };
}

describe('the query', () => {
  test('has words, phrases and filters', () => {
    expect(
      parseQuery('Retry "rate  limit" FILE:"my dir/a.ts" tool:Bash is:error "open end'),
    ).toMatchObject({
      terms: ['Retry', 'rate limit', 'open end'],
      files: ['my dir/a.ts'],
      tools: ['Bash'],
      agents: [],
      isError: true,
      isPrompt: false,
    });
  });

  test.each(['http://a:1', 'file:///a', 'profile:x', 'a="b"', '"a":1'])('%s is a word', (word) => {
    expect(parseQuery(word).terms).toEqual([word]);
  });

  test('a quoted filter is a word, and an unfinished one is nothing', () => {
    expect(parseQuery('"is:open" file:')).toMatchObject({ terms: ['is:open'], files: [] });
  });

  test('says why it can find nothing', () => {
    expect(() => parseQuery('is:open')).toThrow('error, prompt or correction');
    expect(() => parseQuery('is:prompt tool:bash')).toThrow('not a call');
    expect(() => parseQuery('x'.repeat(5000))).toThrow('up to 1000');
  });
});

describe('text', () => {
  const log = new ClaudeLog()
    .prompt('Rework the PaymentGateway; 결제를 다시 시도해 주세요, 重试支付')
    .say('The rate\nlimit is "ten" in C:\\shop\\Ärger.ts')
    .run('grep gateway', '\x1b[31mgate\x1b[0mway.ts: \x1b[1mFAIL\x1b[0m (a+b)*')
    .call('mcp__db__query', { filter: { secretKeyName: 'say "hi"\tnow' } })
    .result('none')
    .reply('Saved cafe\u0301.txt, and `gofmt` is **quiet**');

  test.each([
    ['mentgate', ['Prompt']],
    ['gateway', ['Prompt', 'Bash', 'Output']],
    ['시도', ['Prompt']],
    ['试支', ['Prompt']],
    ['"rate limit"', ['Reply']],
    ['"limit rate"', []],
    ['"gofmt is quiet"', ['Reply']],
    ['limit rate', ['Reply']],
    ['limit payment', []],
    ['c:\\shop\\ärger', ['Reply']],
    ['caf\u00e9', ['Reply']],
    ['".ts: fail (a+b)*"', ['Output']],
    ['say hi"', ['mcp__db__query']],
    ['is:prompt gateway', ['Prompt']],
    ['agent:claude 시도', ['Prompt']],
    ['agent:codex 시도', []],
    ['agent:claude', ['Prompt']],
  ])('%s', async (query, labels) => {
    const { hits } = await libraryOf([log]);
    const found = await hits(query);
    expect(found.map(({ label }) => label)).toEqual(labels);
  });

  test('keys, ids, escapes and colour codes are not text', async () => {
    const { hits, sessions } = await libraryOf([log]);
    const [id] = sessions[0]!.events.keys();
    for (const query of [id!, 'callId', 'parent', 'secretKeyName', 'nlimit', '31m', 'u001b'])
      expect(await hits(query), query).toEqual([]);
  });

  test('a chunk that cannot match is not parsed', async () => {
    const { hits } = await libraryOf([log]);
    const parse = vi.spyOn(JSON, 'parse');
    await hits('absent');
    await hits('file:absent.ts');
    await hits('is:error');
    expect(parse).not.toHaveBeenCalled();
    parse.mockRestore();
  });

  test('a chunk that holds a term is never passed over', () => {
    const unit = fc.constantFrom(...'aBé한"\\/ \n\t\x00\x7f\u2028😀.*[u');
    const text = fc.string({ unit, maxLength: 6 });
    fc.assert(
      fc.property(text, text, text, (before, term, after) => {
        const once = JSON.stringify(before + term + after);
        const matcher = new Matcher([[term]]);
        expect([matcher.mayBeIn([once]), matcher.mayBeIn([JSON.stringify(once)])]).toEqual([
          true,
          true,
        ]);
      }),
      { seed: 1 },
    );
  });

  test('a snippet is one short line that marks the terms', () => {
    const source = `${'😀word '.repeat(500)}the Rate\n\tlimit\u202E ${'x'.repeat(5000)}`;
    const { text, ranges } = hitOf({ source, part: 'talk', label: '' }, ['rate limit']);
    expect(ranges.map((range) => text.slice(...range))).toEqual(['Rate limit']);
    expect(text).toMatch(/^….{20,60}Rate limit x{100,240}…$/u);
  });

  test('ranges prefer the longer term', () => {
    expect(findRanges('Carton car', ['car', 'carton'])).toEqual([
      [0, 6],
      [7, 10],
    ]);
  });
});

describe('calls', () => {
  const edit = (path: string) => ({ file_path: path, old_string: 'a', new_string: 'b' });
  const log = new ClaudeLog()
    .prompt('Fix cart.ts')
    .call('Read', { file_path: '/shop/src/cart.ts' })
    .result('export const cart')
    .edit('/shop/src/cart.ts', 'a', 'useRedis()')
    .edit('/shop/src/minicart.tsx')
    .edit('D:\\shop\\Lib\\tax.ts')
    .edit('docs/notes.md')
    .call('Edit', edit('/shop/denied.ts'))
    .deny('leave it')
    .call('Edit', edit('/shop/failed.ts'))
    .result('String not found', { error: true })
    .run('npm test', 'ECONNREFUSED', true)
    .run('npm run lint', 'clean')
    .call('Edit', edit('/shop/pending.ts'));

  test.each([
    ['file:cart.ts', ['Edit: Changed /shop/src/cart.ts (+1 −1)']],
    ['file:./src/cart.ts redis', ['Edit: useRedis()']],
    ['file:.tsx', ['Edit: Changed /shop/src/minicart.tsx (+1 −1)']],
    ['file:lib/tax.ts', ['Edit: Changed D:\\shop\\Lib\\tax.ts (+1 −1)']],
    ['file:/home/dev/shop/docs/notes.md', ['Edit: Changed docs/notes.md (+1 −1)']],
    ['file:denied.ts file:failed.ts file:pending.ts', []],
    ['tool:bash', ['Bash: npm test → ECONNREFUSED', 'Bash: npm run lint']],
    ['tool:run clean', ['Bash: clean']],
    ['is:error npm refused', ['Bash: npm test']],
    [
      'is:error tool:edit',
      ['Edit: /shop/denied.ts → leave it', 'Edit: /shop/failed.ts → String not found'],
    ],
  ])('%s', async (query, expected) => {
    expect(await (await libraryOf([log])).lines(query)).toEqual(expected);
  });
});

describe('joined sessions', () => {
  test('history that a fork copies is found once', async () => {
    const log = new ClaudeLog().turn('Plan the cache').edit('/a/cache.ts').turn('Use a file');
    const fork = new ClaudeLog('fork');
    for (const record of log.records.slice(0, 4)) fork.raw({ ...record, sessionId: 'fork' });
    fork.from(log.records[3]!.uuid as string).turn('Cache in memory');
    const { lines, sessions } = await libraryOf([log, fork]);
    expect(sessions).toHaveLength(1);
    expect(await lines('is:prompt cache')).toEqual([
      'Prompt: Plan the cache',
      'Prompt: Cache in memory',
    ]);
    expect(await lines('file:cache.ts')).toHaveLength(1);
  });

  test('and so is history that a session file repeats under new ids', async () => {
    const log = new ClaudeLog().turn('Plan the cache');
    const { session } = await readSession(String(log));
    const marker = originMarker({
      thread: session.summary.id,
      event: [...session.events.keys()].at(-1)!,
    });
    const resumed = new ClaudeLog('resumed')
      .turn('Plan the cache')
      .assistant({ type: 'text', text: `Go on. ${marker}` }, { usage: undefined })
      .turn('Warm the cache');
    const { lines } = await libraryOf([log, resumed]);
    expect(await lines('cache')).toEqual(['Prompt: Plan the cache', 'Prompt: Warm the cache']);
  });

  test('a subagent is searched, but its task is no prompt', async () => {
    const log = new ClaudeLog()
      .prompt('Look around')
      .call('Task', { prompt: 'List the webhooks' })
      .result('Two');
    const subagent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' });
    const { hits } = await libraryOf([log, subagent.turn('List the webhooks', 'Two webhooks')]);
    expect((await hits('webhooks')).map(({ label, inSubagent }) => [label, inSubagent])).toEqual([
      ['Task', true],
      ['Reply', true],
      ['Task', false],
    ]);
    expect(await hits('is:prompt webhooks')).toEqual([]);
  });

  test('a rewritten record is found as it last stood', async () => {
    const reply = (content: string) => ({ id: 'm2', type: 'gemini', content });
    const log = [
      { sessionId: 'g', projectHash: 'p', startTime: '2026-01-01T00:00:00Z' },
      { id: 'm1', type: 'user', content: 'Go' },
      reply('first draft'),
      reply('finished draft'),
    ].map((record) => JSON.stringify({ timestamp: '2026-01-01T00:00:00Z', ...record }));
    const { lines } = await libraryOf([log.join('\n')]);
    expect(await lines('draft')).toEqual(['Reply: finished draft']);
  });

  test('one session’s hits come in reading order, each with its node', async () => {
    const log = new ClaudeLog()
      .prompt('zebra one')
      .run('ls', 'zebra two')
      .reply('zebra three')
      .turn('zebra four');
    const { hits, sessions } = await libraryOf([log]);
    const ordered = inReadingOrder(await hits('zebra'), sessions[0]!);
    expect(ordered.map(({ text, number }) => `${number?.[0]} ${text}`)).toEqual([
      '1 zebra one',
      '1 zebra two',
      '1 zebra three',
      '2 zebra four',
    ]);
  });
});

test('the user’s notes and labels are found, and a model is not shown the notes', async () => {
  const marks = [
    { node: 'a', note: 'ask legal' },
    { node: 'b', label: 'Legal review' },
  ];
  const { lines } = await libraryOf([new ClaudeLog().turn('Go')], marks);
  expect(await lines('legal')).toEqual(['Your note: ask legal', 'Your label: Legal review']);
  expect(await lines('legal', true)).toEqual(['Your label: Legal review']);
});

test('an agent’s title is found where the conversation does not hold it', async () => {
  const log = new ClaudeLog()
    .turn('Go')
    .raw({ type: 'custom-title', customTitle: 'Tax rules', sessionId: 'session-1' });
  expect(await (await libraryOf([log])).lines('tax')).toEqual(['Title: Tax rules']);
});
