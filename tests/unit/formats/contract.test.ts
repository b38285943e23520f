import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../../src/lib/core/formats/registry';
import { ROOT_ID } from '../../../src/lib/core/model/tree';
import { MemoryLibrary, readSession, source } from '../../support/read';
import { fixture, jsonl, type Fields } from './support';

/** For a long search: FUZZ_RUNS=5000 FUZZ_SEED=2 npx vitest run contract */
const FUZZ = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 25),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};

/** Prompts, calls, failed calls, compactions, branch points, output tokens and topics. */
const COUNTS: Record<string, number[]> = {
  'claude-code/session.jsonl': [3, 2, 1, 1, 1, 50, 0],
  'claude-stream/stream.jsonl': [0, 3, 2, 0, 0, 120, 0],
  'claude-stream/verbose.json': [0, 3, 2, 0, 0, 120, 0],
  'codex/bare.jsonl': [1, 2, 1, 0, 0, 0, 0],
  'codex/wrapped.jsonl': [3, 2, 1, 1, 1, 160, 0],
  'codex/paginated.jsonl': [1, 1, 0, 0, 0, 80, 0],
  'codex-exec/run.jsonl': [0, 4, 1, 0, 0, 120, 0],
  'pi/version-1.jsonl': [2, 2, 1, 1, 0, 80, 0],
  'pi/tree.jsonl': [3, 2, 1, 1, 1, 160, 0],
  'gemini/document.json': [1, 3, 1, 0, 0, 80, 0],
  'gemini/changes.jsonl': [3, 3, 1, 1, 1, 160, 0],
  'opencode/export-1.json': [2, 3, 1, 1, 0, 60, 0],
  'opencode/export-2.json': [2, 2, 1, 0, 0, 40, 0],
  'copilot-cli/events.jsonl': [2, 7, 2, 1, 0, 100, 0],
  'copilot-vscode/changes.jsonl': [3, 5, 1, 1, 1, 90, 0],
  'copilot-vscode/export.json': [2, 1, 1, 0, 0, 0, 0],
  'cursor/transcript.jsonl': [2, 6, 0, 0, 0, 0, 0],
  'antigravity/transcript.jsonl': [3, 7, 1, 1, 1, 40, 0],
  'entree/tree.json': [0, 0, 0, 0, 0, 0, 4],
  'shipit/trace.json': [2, 3, 2, 0, 0, 40, 0],
  'shipit/events.jsonl': [1, 3, 1, 1, 0, 40, 0],
  'share/tools.json': [4, 5, 1, 0, 1, 110, 0],
  'mindmap/tree.json': [0, 0, 0, 0, 0, 0, 3],
};

const bytesOf = (text: string) => new TextEncoder().encode(text);

/** All that a person could see of a library. */
async function contentsOf(library: MemoryLibrary) {
  const contents = (await library.sessions()).map(async ({ session, load }) => ({
    summary: session.summary,
    nodes: session.nodes,
    events: await load([...session.events.values()]),
  }));
  return Promise.all(contents);
}

async function imported(...copies: (string | Uint8Array)[]) {
  const library = new MemoryLibrary();
  for (const copy of copies) await library.import([source(copy, 'download (3).txt')]);
  return contentsOf(library);
}

async function expectSound(content: string | Uint8Array) {
  const library = new MemoryLibrary();
  const [outcome] = await library.import([source(content)]);
  // A share file has a schema, so it is taken whole or refused. So is a log without one whole message.
  if (/share file|newer Coppice|before its first message/.test(outcome!.message ?? ''))
    expect([outcome!.status, library.threads.size]).toEqual([
      expect.stringMatching(/refused|foreign/),
      0,
    ]);
  else expect(outcome!.status, outcome!.message).toMatch(/imported|foreign/);
  for (const { session, load } of await library.sessions()) {
    const drawn = new Set<string | null>([null]);
    for (const { id, parent, label } of session.nodes) {
      expect(drawn.has(parent) && !drawn.has(id) && typeof label === 'string').toBe(true);
      drawn.add(id);
    }
    expect(session.nodes[0]!.id).toBe(ROOT_ID);
    expect(Object.values(session.summary.stats).every(Number.isFinite)).toBe(true);
    const events = [...session.events.values()];
    for (const event of events) {
      let steps = 0;
      for (let above = event.before; above && steps < events.length; above = above.before) steps++;
      expect(steps).toBeLessThan(events.length);
      if (event.entry.kind === 'prompt') expect(drawn).toContain(event.node);
    }
    for (const event of await load(events)) {
      if (event.kind === 'call')
        expect([event.tool, event.subject].map((text) => typeof text)).toEqual([
          'string',
          'string',
        ]);
      else if (event.kind !== 'link') expect(event.text).toBeTypeOf('string');
    }
  }
}

/** Every place in a JSON value that holds another. */
function slotsOf(value: unknown): [holder: Fields, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [value as Fields, key],
    ...slotsOf(inner),
  ]);
}

const ODD_VALUES = [
  undefined,
  null,
  true,
  -1,
  0.5,
  1e308,
  '',
  '__proto__',
  'constructor',
  [],
  [null],
  [[]],
  [{}],
  {},
  { toString: 1 },
];

it('has a fixture for every format, and counts for every fixture', () => {
  const files = FORMATS.map(({ id }) =>
    readdirSync(`tests/fixtures/logs/${id}`).map((name) => `${id}/${name}`),
  );
  expect(files.every((names) => names.length > 0)).toBe(true);
  expect(files.flat().sort()).toEqual(Object.keys(COUNTS).sort());
});

describe.each(Object.entries(COUNTS))('%s', { timeout: FUZZ.numRuns * 1000 }, (name, counts) => {
  const [format] = name.split('/');
  const text = fixture(name);
  const bytes = bytesOf(text);
  const isLines = name.endsWith('.jsonl');
  const lines = text.trimEnd().split('\n');
  const records = (): Fields[] =>
    isLines ? lines.map((line) => JSON.parse(line)) : [JSON.parse(text)];
  const position = fc.noBias(fc.integer({ min: 1, max: bytes.length }));

  it('is read under a meaningless name, with the right counts and no problems', async () => {
    const { session, outcomes } = await readSession([source(text, 'download (3).txt')]);
    const { stats } = session.summary;
    const topics = session.nodes.filter(({ kind }) => kind === 'topic').length;
    const { prompts, toolCalls, toolErrors, compactions, branchPoints, outputTokens } = stats;
    expect([
      prompts,
      toolCalls,
      toolErrors,
      compactions,
      branchPoints,
      outputTokens,
      topics,
    ]).toEqual(counts);
    expect(session.summary).toMatchObject({ format, missing: [] });
    expect(outcomes[0]!.problems).toEqual([]);
  });

  it('has no record that another format claims', () => {
    const claims = FORMATS.filter(({ recognises }) => records().flat().some(recognises));
    expect(claims.map(({ id }) => id)).toEqual([format]);
  });

  it('gives every result after its call', async () => {
    const { session } = await readSession(text);
    for (const { entry, call, before } of session.events.values()) {
      if (entry.kind !== 'result') continue;
      let above = before;
      while (above && above !== call) above = above.before;
      expect(above).toBeDefined();
    }
  });

  it.each([
    ['a byte order mark', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['blank lines', `\n${text.replaceAll('\n', '\n \n')}`],
    ['no last newline', text.trimEnd()],
    isLines
      ? ['a cut last line', text + lines.at(-1)!.slice(0, 20)]
      : ['no indentation', JSON.stringify(JSON.parse(text))],
  ])('is the same with %s', async (_, saved) => {
    expect(await imported(saved)).toEqual(await imported(text));
  });

  it('is the same when it is read in pieces as it grows', async () => {
    const whole = await imported(text);
    const property = fc.asyncProperty(fc.array(position, { maxLength: 6 }), async (cuts) => {
      const library = new MemoryLibrary();
      const readOn = library.tail();
      for (const end of [...cuts.sort((a, b) => a - b), bytes.length]) {
        await readOn(source(bytes.slice(0, end)));
      }
      expect(await contentsOf(library)).toEqual(whole);
    });
    await fc.assert(property, FUZZ);
  });

  it('is the same with a shorter copy imported before or after', async () => {
    const whole = await imported(text);
    const property = fc.asyncProperty(position, fc.boolean(), async (end, isFirst) => {
      const short = bytes.slice(0, end);
      expect(await (isFirst ? imported(short, text) : imported(text, short))).toEqual(whole);
    });
    await fc.assert(property, FUZZ);
  });

  it('gives a sound tree when cut at any byte', async () => {
    await fc.assert(
      fc.asyncProperty(position, (end) => expectSound(bytes.slice(0, end))),
      FUZZ,
    );
  });

  it.runIf(isLines)('gives a sound tree with lines shuffled, lost or repeated', async () => {
    const picked = fc.array(fc.constantFrom(...lines), {
      maxLength: lines.length * 2,
      size: 'max',
    });
    const property = fc.asyncProperty(picked, fc.boolean(), (some, keepsHeader) =>
      expectSound([...(keepsHeader ? lines.slice(0, 1) : []), ...some].join('\n')),
    );
    await fc.assert(property, FUZZ);
  });

  it('gives finite totals when every number is huge', async () => {
    const changed = records();
    for (const [owner, key] of slotsOf(changed))
      if (typeof owner[key] === 'number') owner[key] = 1e308;
    await expectSound(jsonl(changed));
  });

  it('gives a sound tree with fields of any type', async () => {
    const swap = fc.tuple(
      fc.noBias(fc.nat(slotsOf(records()).length - 1)),
      fc.constantFrom(...ODD_VALUES),
    );
    const property = fc.asyncProperty(fc.array(swap, { minLength: 1, maxLength: 8 }), (swaps) => {
      const changed = records();
      const slots = slotsOf(changed);
      for (const [index, value] of swaps) slots[index]![0][slots[index]![1]] = value;
      return expectSound(jsonl(changed));
    });
    await fc.assert(property, FUZZ);
  });
});

describe('other files in the folders of agents', () => {
  it.each<[string, unknown]>([
    ['.claude/.credentials.json', { claudeAiOauth: { accessToken: 'private words', scopes: [] } }],
    ['.claude/settings.json', { env: { NOTE: 'private words' }, hooks: { Stop: [] } }],
    [
      '.claude/history.jsonl',
      { display: 'private words', timestamp: 1, project: '/p', sessionId: 's' },
    ],
    ['.claude/todos/s.json', [{ content: 'private words', status: 'pending', id: '1' }]],
    [
      'hook-input.json',
      { session_id: 's', hook_event_name: 'Notification', message: 'private words' },
    ],
    [
      '.codex/auth.json',
      { tokens: { id_token: 'private words' }, last_refresh: '2026-06-01T09:00:00Z' },
    ],
    ['.codex/history.jsonl', { session_id: 's', ts: 1, text: 'private words' }],
    ['.pi/agent/auth.json', { provider: { type: 'oauth', access: 'private words' } }],
    ['.gemini/oauth_creds.json', { access_token: 'private words', token_type: 'Bearer' }],
    [
      '.gemini/tmp/p/logs.json',
      [
        {
          sessionId: 's',
          messageId: 0,
          type: 'user',
          message: 'private words',
          timestamp: '2026-06-01T09:00:00Z',
        },
      ],
    ],
    ['.gemini/tmp/p/checkpoint-a.json', [{ role: 'user', parts: [{ text: 'private words' }] }]],
    [
      '.gemini/tmp/p/checkpoint-b.json',
      { history: [{ role: 'user', parts: [{ text: 'private words' }] }] },
    ],
    ['.entree/sessions.json', [{ id: 's', treeId: 't', port: 1, token: 'private words' }]],
    ['catalogue.json', { sessions: [{ session_id: 's', first_prompt: 'private words' }] }],
  ])('%s is passed over', async (path, content) => {
    const library = new MemoryLibrary();
    const [outcome] = await library.import([source(JSON.stringify(content), path)]);
    expect(outcome!.status).toBe('foreign');
    expect(library.dump()).not.toContain('private words');
  });
});
