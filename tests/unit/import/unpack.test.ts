import fc from 'fast-check';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, it } from 'vitest';
import { readContent } from '../../../src/lib/core/import/bytes';
import { abridged, closeCutDocument } from '../../../src/lib/core/import/documents';
import { FileParser } from '../../../src/lib/core/import/parser';
import { steadyCopy, steadyView } from '../../../src/lib/core/import/unpack/growing';
import { unpack } from '../../../src/lib/core/import/unpack/unpack';
import { FileCollector } from '../../../src/lib/core/import/collector';
import { ClaudeLog } from '../../support/claude-log';
import { turnLines } from '../../support/outline';
import { readSession, source } from '../../support/read';

const FILES = { 'a.jsonl': '{"a":1}\n'.repeat(900), [`${'deep/'.repeat(30)}ü.txt`]: 'b', none: '' };
const encoded = Object.fromEntries(
  Object.entries(FILES).map(([name, text]) => [name, strToU8(text)]),
);
const inArchive = Object.fromEntries(
  Object.entries(FILES).map(([name, text]) => [`x/${name}`, text]),
);

const tarOf = (files: Record<string, Uint8Array>) =>
  packTar(
    Object.entries(files).map(([name, body]) => ({
      header: { name: `./${name}`, size: body.length },
      body,
    })),
  );

/** One frame with one block that is stored as it is. */
function zstdOf(bytes: Uint8Array) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

async function textOf(file: Blob) {
  const pieces: Uint8Array[] = [];
  for await (const { bytes } of readContent(file)) pieces.push(bytes);
  return String(Buffer.concat(pieces));
}

/** Each member's text, or why it has none. */
async function opened(bytes: Uint8Array, path = 'x') {
  const members: Record<string, string> = {};
  for await (const member of unpack({ file: new File([Buffer.from(bytes)], 'x'), path }))
    members[member.path] = 'file' in member ? await textOf(member.file) : member.refusal.message;
  return members;
}

describe('an archive', () => {
  it.each([
    ['tar', () => tarOf(encoded)],
    ['tar.gz', async () => gzipSync(await tarOf(encoded))],
    ['tar.zst', async () => zstdOf(await tarOf(encoded))],
    ['zip', () => zipSync({ ...encoded, '__MACOSX/._a.jsonl': strToU8('x') })],
    ['stored zip', () => zipSync(encoded, { level: 0 })],
    ['zip of a gzip', () => zipSync({ ...encoded, 'a.jsonl': gzipSync(encoded['a.jsonl']) })],
  ])('gives each file of a %s with its path', async (_, pack) => {
    expect(await opened(await pack())).toEqual(inArchive);
  });

  it('keeps the files before the cut of a tar.gz', async () => {
    const packed = gzipSync(await tarOf({ a: strToU8('one'), b: new Uint8Array(9000) }), {
      level: 0,
    });
    expect(await opened(packed.slice(0, 5000))).toEqual({
      'x/a': 'one',
      x: expect.stringMatching(/damaged or cut .*ends too early/),
    });
  });

  it.each([
    [/packed with LZMA/, (zip: Buffer, at: number) => zip.writeUInt16LE(14, at + 10)],
    [/is encrypted/, (zip: Buffer, at: number) => zip.writeUInt16LE(1, at + 8)],
    [/over 500 times its size/, (zip: Buffer, at: number) => zip.writeUInt32LE(3e9, at + 24)],
  ])('names the one zip entry that %s', async (cause, change) => {
    const zip = Buffer.from(zipSync(encoded));
    change(zip, zip.indexOf('PK\x01\x02', 0, 'latin1'));
    expect(await opened(zip)).toEqual({ ...inArchive, 'x/a.jsonl': expect.stringMatching(cause) });
  });

  it('notices a zip entry whose bytes changed', async () => {
    const zip = Buffer.from(zipSync(encoded));
    zip[zip.indexOf('PK\x01\x02', 0, 'latin1') + 16] ^= 1;
    await expect(opened(zip)).rejects.toThrow(/incorrect data check/);
  });

  it('is neither opened nor read as a log when it lies in a folder', async () => {
    const tar = await tarOf({ 'a.jsonl': strToU8(String(new ClaudeLog().turn('One'))) });
    expect(Object.keys(await opened(tar, 'logs/old.tar'))).toEqual(['logs/old.tar']);
    const parser = new FileParser(new FileCollector(), 'logs/old.tar', false);
    expect(() => parser.push(tar)).toThrow(/is an archive inside a folder/);
  });
});

it('reads joined gzips wherever their members end', async () => {
  // Stored members of 16,361 bytes end exactly where a piece does.
  const sizes = fc.array(fc.oneof(fc.constant(16_361), fc.nat(40_000)), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(sizes, fc.nat(20_000), async (lengths, padding) => {
      const texts = lengths.map((length, index) => String(index).repeat(length));
      const members = texts.map((text) => gzipSync(strToU8(text), { level: 0 }));
      const joined = Buffer.concat([...members, new Uint8Array(padding)]);
      expect(await textOf(new Blob([joined]))).toBe(texts.join(''));
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('stops unpacking filler at the limit', async () => {
  const member = Buffer.from(gzipSync(new Uint8Array(1e7).fill(10)));
  let read = 0;
  const readAll = async () => {
    for await (const { bytes } of readContent(new Blob(Array(300).fill(member))))
      read += bytes.length;
  };
  await expect(readAll()).rejects.toThrow(/over 500 times its size/);
  expect(read).toBeLessThan(320e6);
}, 60_000);

describe('a cut JSON document', () => {
  const messages = ['One "}]', 'Two', 'Three'].map((content, id) => ({
    id: `m${id}`,
    type: 'user',
    content,
  }));
  const chat = { sessionId: 's', projectHash: 'p', messages, summary: 'End' };

  it('keeps only whole items, wherever it is cut', () => {
    const text = JSON.stringify(chat, null, 2);
    for (let end = text.indexOf('[') + 1; end < text.length; end++) {
      const kept = JSON.parse(closeCutDocument(text.slice(0, end))!.text).messages;
      expect(kept).toEqual(messages.slice(0, text.slice(0, end).split('\n    }').length - 1));
    }
  });

  it.each([0, 2])('imports its whole messages and says so (indent %i)', async (indent) => {
    const text = JSON.stringify(chat, null, indent);
    const { session, outcomes } = await readSession([source(text.slice(0, text.indexOf('Three')))]);
    expect(turnLines(session)).toHaveLength(2);
    expect(outcomes[0].problems[0].detail).toMatch(/cut off/);
  });
});

it('abridges a long document to its first messages and all its other fields', async () => {
  const messages = Array.from({ length: 900 }, (_, id) => ({ id, content: '\n  ]'.repeat(200) }));
  const chat = { sessionId: 's', messages, kind: 'subagent', directories: ['a'] };
  const shortened = (document: object) => {
    const bytes = strToU8(JSON.stringify(document, null, 2));
    return abridged(new Blob([bytes]), bytes);
  };
  expect(await shortened({ earlier: ['a'], ...chat })).toBeUndefined();
  const short = JSON.parse((await shortened(chat))!);
  expect(short.messages.length).toBeLessThan(100);
  expect(short).toEqual({ ...chat, messages: messages.slice(0, short.messages.length) });
});

describe('a file that grows', () => {
  const outdated = () =>
    Object.assign(new File(['old\n'], 'log'), {
      slice: () => ({
        stream: () => new ReadableStream({ pull: (stream) => stream.error(new TypeError()) }),
      }),
    });

  it('is read up to where it stood, from its newest version', async () => {
    const reopen = async () => new File(['one\ntwo\n'], 'log');
    expect(await (await steadyCopy(outdated(), reopen)).text()).toBe('one\n');
    expect(await textOf(steadyView(outdated(), reopen))).toBe('one\n');
  });

  it('is refused if it became shorter, or cannot be reopened', async () => {
    await expect(steadyCopy(outdated(), async () => new File(['x'], 'log'))).rejects.toThrow(
      /changed/,
    );
    await expect(steadyCopy(outdated())).rejects.toThrow(/changed/);
  });
});
