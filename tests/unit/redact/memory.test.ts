import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { MemorySchema, type Memory } from '$lib/core/model/memory';
import { Redactor, type RedactorOptions } from '$lib/core/redact/redactor';
import { isSameWord, withWords } from '$lib/core/redact/words';
import { fakes } from './fakes';

type Holder = { memory?: Memory };

/** One import into a session whose threads are given, which gives the threads to store. */
function imported(texts: string[], threads: Holder[] = [{}], options?: RedactorOptions) {
  const redactor = new Redactor(options);
  redactor.recall(threads);
  const redacted = texts.map((text) => redactor.text(text));
  return { redacted, threads: structuredClone(redactor.remember(threads)) };
}

it('finds a word and a recalled value anywhere in a long text', () => {
  const secret = `k7${fakes(3).alphanumeric(40)}`;
  const { threads } = imported([`DB_PASSWORD=${secret}`]);
  for (let length = 8140; length < 8200; length++) {
    const text = `${'.'.repeat(length)} North  \n wind ${secret}`;
    const [redacted] = imported([text], threads, { words: ['north wind'] }).redacted;
    expect(redacted.slice(length)).toBe(' [REDACTED:word#1] [REDACTED:password#1]');
  }
});

it('finds a word whose first letter looks like an escape', () => {
  const text = `${'. '.repeat(500)}C:\\northwind\\temp${' .'.repeat(500)}`;
  expect(imported([text], [{}], { words: ['Northwind'] }).redacted[0]).toContain(
    'C:\\[REDACTED:word#1]\\temp',
  );
});

describe('a found value', () => {
  const value = 'Kes"tr/el &ü77!x';
  const json = JSON.stringify(value).slice(1, -1);
  const { threads } = imported([`mysql -p'${value}'`]);

  it.each([
    value,
    json,
    JSON.stringify(json).slice(1, -1),
    json.replace('ü', '\\u00fc').replace('/', '\\/'),
    encodeURIComponent(value),
    encodeURIComponent(encodeURIComponent(value)),
    new URLSearchParams({ a: value }).toString().slice(2),
    value.replace('&', '&amp;').replace('"', '&quot;'),
    value.replace('tr', '\x1b[31mtr\x1b[0m'),
  ])('stays out of a later import as %s', (spelling) => {
    const text = `tried ${spelling} today`;
    expect(imported([text], threads).redacted).toEqual(['tried [REDACTED:password#1] today']);
    const late = new Redactor();
    late.recall(threads);
    expect(late.holdsLearned(JSON.stringify([{ text }]), 0)).toBe(true);
    expect(late.holdsLearned(JSON.stringify([{ text: 'tried Kestrel' }]), 0)).toBe(false);
  });

  it('is found again at any length and in base64, and is not in the memory', () => {
    fc.assert(
      fc.property(fc.integer({ min: 5, max: 90 }), fc.nat(), (length, seed) => {
        const secret = `k7${fakes(seed + 1).alphanumeric(length)}9!`;
        const first = imported([`DB_PASSWORD=${secret}`]);
        expect(v.parse(MemorySchema, first.threads[0]!.memory).values).toHaveLength(1);
        expect(JSON.stringify(first.threads)).not.toContain(secret);
        expect(imported([`a ${secret} b ${btoa(secret)}`], first.threads).redacted).toEqual([
          expect.stringMatching(/^a \[REDACTED:password#1\] b \[REDACTED:[a-z]+#\d\]$/),
        ]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('keeps its number, and a new one takes the next', () => {
    const lines = ['PASSWORD=tiger', 'PASSWORD=walrus-77x', 'kim.lee@fastmail.com'];
    const options = { maskPersonal: true };
    const first = imported(lines, [{}, {}], options);
    const again = imported(['PASSWORD=otter-31z', ...lines.toReversed()], first.threads, options);
    expect(again.redacted).toEqual([
      'PASSWORD=[REDACTED:password#3]',
      ...first.redacted.toReversed(),
    ]);
    expect(imported(lines, again.threads, options).threads).toEqual(again.threads);
    expect(again.threads[1]!.memory).toBeUndefined();
  });

  it('leaves too little to guess a PIN or a phone number by', () => {
    const { threads } = imported(['PIN=4821', 'call +1 415 555 0142'], [{}], {
      maskPersonal: true,
    });
    const kept = threads[0]!.memory!.values.map(({ tag, length }) => [tag.length, length]);
    expect(kept).toEqual([
      [2, undefined],
      [4, undefined],
    ]);
  });

  it('can be taught with the placeholder that it has', () => {
    const redactor = new Redactor();
    redactor.teach('Quokkaburg', '[REDACTED:word#3]');
    redactor.teach('walrus-77x', '[REDACTED:password#2]');
    expect(imported(['QUOKKABURG walrus-77x'], redactor.remember([{}])).redacted).toEqual([
      '[REDACTED:word#3] [REDACTED:password#2]',
    ]);
  });
});

describe('a listed word', () => {
  const words = withWords([], ['Northwind Traders', 'Fjord, Inc.', 'Zoë', 'C++', '鑫', 'acme']);
  const redact = (text: string) => new Redactor({ words }).text(text);

  it.each([
    '**Northwind** Traders',
    'Northwind _Traders_',
    '`northwind`\n  TRADERS',
    'northwind-traders',
    'Northwind%20Traders',
    'Northwind+Traders',
    'North\x1b[1mwind Traders',
    'FJORD, Inc.',
    'Zoe\u0308',
    'zo%C3%AB',
    'c++',
    '鑫',
  ])('goes as %s', (text) => expect(redact(`(${text})`)).toBe('([REDACTED:word#1])'));

  it('goes from inside longer words only if it is long', () => {
    expect(redact('acmecorp Zoëlle, Fjord or Inc. in C')).toBe(
      '[REDACTED:word#1]corp Zoëlle, Fjord or Inc. in C',
    );
  });

  it('is listed once, and not in clear', () => {
    expect(withWords(words, ['northwind traders', '**', ...words])).toEqual(words);
    expect(isSameWord(words[1]!, 'fjord, inc.')).toBe(true);
    expect(JSON.stringify(words)).not.toMatch(/north|fjord/i);
  });

  it('counts as learned when it is listed during an import', () => {
    const redactor = new Redactor();
    const stored = redactor.deep([{ text: 'For\nNorthwind\nTraders' }]);
    const since = redactor.learned;
    redactor.addWords(words);
    expect(redactor.holdsLearned(JSON.stringify(stored), since)).toBe(true);
    expect(redactor.scrub(stored)).toEqual([{ text: 'For\n[REDACTED:word#1]' }]);
  });
});
