import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clip, GAP } from '$lib/core/text/excerpt';
import { estimateTokens } from '$lib/core/text/tokens';

const filler = 'The page shows a table of orders with their totals. '.repeat(30);

it('counts Korean, Japanese and Chinese at a token a character or more', () => {
  for (const text of [
    '기존테스트는수정하지마세요',
    '既存のテストは変更しないで',
    '请不要修改现有的测试',
  ]) {
    expect(estimateTokens(text)).toBeGreaterThanOrEqual(text.length);
  }
  expect(estimateTokens(filler)).toBeLessThan(filler.length / 3);
});

it('leaves a text that fits whole, on one line', () => {
  expect(clip('One.\n Two.', 20)).toBe('One. Two.');
});

it('ends at a clause where there are no spaces', () => {
  const question = 'どのアプローチにしますか？項目は4つで、320px幅だとギリギリ収まりません。';
  expect(clip(question, 30)).toBe('どのアプローチにしますか？項目は4つで、 […]');
});

it('stays near its limit, marks every loss and splits no character', () => {
  const text = fc.array(fc.constantFrom('word ', 'Never. ', '\n', '가나다', '😀', 'x'.repeat(90)), {
    maxLength: 120,
    size: 'max',
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 10, max: 200 }), (parts, tokens) => {
      const whole = parts.join('').trim();
      const kept = clip(whole, tokens);
      expect(estimateTokens(kept)).toBeLessThanOrEqual(tokens * 1.1 + 12);
      expect(kept.isWellFormed()).toBe(true);
      if (!kept.includes(GAP)) expect(kept.replace(/\s/g, '')).toBe(whole.replace(/\s/g, ''));
    }),
    { seed: 1, numRuns: 300 },
  );
});
