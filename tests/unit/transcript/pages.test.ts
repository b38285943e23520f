import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  countLines,
  countParts,
  firstLines,
  partAt,
  partOfText,
} from '../../../src/lib/core/transcript/pages';

const texts = fc.string({
  unit: fc.constantFrom('a', '\n', '😀', '한'),
  maxLength: 80,
  size: 'max',
});

test('parts add up to the text, split no character, and hold the offset they are asked for', () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 30 }), fc.nat(), (text, size, pick) => {
      const parts = Array.from({ length: countParts(text, size) }, (_, index) =>
        partOfText(text, size, index),
      );
      expect(parts.join('')).toBe(text);
      expect(parts.every((part) => part.isWellFormed())).toBe(true);
      if (!text) return;
      const offset = pick % text.length;
      const index = partAt(text, size, offset);
      expect(parts.slice(0, index).join('').length).toBeLessThanOrEqual(offset);
      expect(parts.slice(0, index + 1).join('').length).toBeGreaterThan(offset);
    }),
    { seed: 1 },
  );
});

test('a part ends with its line', () => {
  expect(partOfText('one\ntwo\nthree', 10, 0)).toBe('one\ntwo\n');
});

test('a fold is short even where the text is one line', () => {
  expect(firstLines('a\nb\nc', 2)).toBe('a\nb');
  expect(firstLines('x'.repeat(1e6), 2)).toHaveLength(400);
  expect(['', 'a', 'a\n', 'a\nb'].map(countLines)).toEqual([0, 1, 1, 2]);
});
