import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { gzipSync, strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readBlocks, readTogether } from '../../../src/lib/core/import/bytes';
import { MAX_RECORD_BYTES } from '../../../src/lib/core/import/limits';
import { LineSplitter } from '../../../src/lib/core/import/lines';
import { ClaudeLog } from '../../support/claude-log';
import { turnLines } from '../../support/outline';
import { MemoryLibrary, readSession, source } from '../../support/read';

const clean = String(new ClaudeLog().turn('첫 번째').turn('Two'));
const [head, ...rest] = clean.split('\n');
const broken = [head, '{"type":"user', '[1]', '{"type":"brand-new"}', ...rest].join('\n');

describe('a log as people save it', () => {
  it.each([
    ['a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n\r\n')}`],
    ['no last newline', clean.trimEnd()],
    ['a cut last line', `${clean}{"type":"us`],
    ['a stray first line', `{\n${clean}`],
    [
      'an indented array',
      JSON.stringify(new ClaudeLog().turn('첫 번째').turn('Two').records, null, 2),
    ],
    ['gzip', gzipSync(strToU8(clean))],
  ])('reads the same with %s', async (_, content) => {
    const { session } = await readSession([source(content, 'anything.txt')]);
    expect(turnLines(session)).toEqual(['1 첫 번째', '2 Two']);
  });

  it('lists broken lines by line, passes over bookkeeping, and goes on', async () => {
    const { session, outcomes } = await readSession(broken);
    expect(outcomes[0].problems.map(({ line, kind }) => [line, kind])).toEqual([
      [2, 'broken'],
      [3, 'broken'],
    ]);
    expect(session.summary.stats.prompts).toBe(2);
  });
});

it('splits the same lines wherever the blocks end', () => {
  const lines = ['{"a":"첫 😀"}', '', '\r', 'joined', 'last'];
  const bytes = strToU8(lines.join('\n').replace(/^|(?=joined)/g, '\uFEFF'));
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
      const read: string[] = [];
      const splitter = new LineSplitter((text, line) => (read[line - 1] = text));
      const starts = [0, ...cuts.sort((a, b) => a - b)];
      starts.forEach((start, index) => splitter.push(bytes.subarray(start, starts[index + 1])));
      expect([...read, splitter.unfinished()]).toEqual(lines);
    }),
    { seed: 1 },
  );
});

it('reads on from any position of a file', async () => {
  const bytes = Uint8Array.from({ length: 600_000 }, (_, index) => index % 251);
  for (const from of [0, 1, 300_000, bytes.length]) {
    const blocks: Uint8Array[] = [];
    for await (const block of readBlocks(new Blob([bytes]), from)) blocks.push(block.bytes);
    expect(Buffer.concat(blocks).equals(bytes.subarray(from))).toBe(true);
  }
});

it('reads on after a start of any length', async () => {
  const bytes = Uint8Array.from({ length: 600_000 }, (_, index) => index % 251);
  for (const length of [0, 1, 16_384, bytes.length]) {
    const blocks: Uint8Array[] = [];
    for await (const block of readBlocks(new Blob([bytes]), 0, bytes.slice(0, length)))
      blocks.push(block.bytes);
    expect(Buffer.concat(blocks).equals(bytes)).toBe(true);
  }
});

it('reads files together, each with its own bytes, or none if one has changed', async () => {
  const texts = ['one', '', '둘'];
  const files = texts.map((text) => new Blob([text]));
  expect((await readTogether(files)).map((bytes) => String(Buffer.from(bytes)))).toEqual(texts);

  const folder = mkdtempSync(join(tmpdir(), 'coppice-'));
  const path = join(folder, 'log.jsonl');
  writeFileSync(path, 'short');
  const growing = await openAsBlob(path);
  writeFileSync(path, 'much longer');
  expect(await readTogether([...files, growing])).toEqual([]);
  rmSync(folder, { recursive: true });
});

it('leaves nothing of a joined emoji in a label', async () => {
  const { session } = await readSession(String(new ClaudeLog().turn('Go', 'Fixed 👩‍💻 the cart.')));
  expect(session.nodes.map(({ hint }) => hint)).toContain('Fixed the cart.');
});

describe('a file that is not taken', () => {
  it.each([
    ['', /is empty, not a session log/],
    ['Dear diary\n', /is plain text/],
    ['{"name":"package"}', /is JSON of another kind/],
    ['{\n  "sessionId": "cut', /cut off or broken/],
    [new Uint8Array([0x89, 0x50, 0, 0, 0, 13]), /is binary data/],
    [Buffer.from(`\uFEFF${clean}`, 'utf16le'), /UTF-16/],
    [clean.replaceAll('\n', '\r'), /carriage return alone/],
    [gzipSync(strToU8(clean)).slice(0, -30), /damaged or cut compressed/],
    ['{"type":"file-history-snapshot"}', /holds no conversation/],
    [broken, /line 2, and strict import is on/],
  ])('says why, and stores nothing (%#)', async (content, cause) => {
    const library = new MemoryLibrary();
    const [outcome] = await library.import([source(content)], { strict: true });
    expect(outcome.message).toMatch(cause);
    expect(library.dump()).toBe('[]');
  });

  it.each([
    ['ends early', () => new Blob([`${head}\n`]).stream()],
    ['fails', () => new ReadableStream({ pull: (stream) => stream.error(new TypeError()) })],
  ])('says that it changed when its stream %s', async (how, stream) => {
    const { file, path } = source(clean.padEnd(2e6));
    const library = new MemoryLibrary();
    const [outcome] = await library.import([{ file: Object.assign(file, { stream }), path }]);
    expect(outcome.message).toMatch(/changed or vanished/);
    expect(library.threads.size).toBe(how === 'fails' ? 0 : 1);
  });

  it('refuses a line over the limit before it is joined or parsed', () => {
    const splitter = new LineSplitter(() => {});
    const megabyte = new Uint8Array(1e6);
    const pushAll = () => {
      for (let size = 0; size <= MAX_RECORD_BYTES; size += 1e6) splitter.push(megabyte);
    };
    expect(pushAll).toThrow(/line 1 .* limit of 256 MB/);
  });

  it('survives arguments that are nested too deeply to write', async () => {
    const log = String(new ClaudeLog().prompt('One').call('Tool', { deep: 'HERE' }).result('ok'));
    const { session } = await readSession(
      log.replace('"HERE"', '['.repeat(200_000) + ']'.repeat(200_000)),
    );
    expect(session.summary.stats.toolCalls).toBe(1);
  });
});
