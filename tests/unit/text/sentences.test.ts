import fc from 'fast-check';
import { expect, it } from 'vitest';
import { wordsOfReply } from '$lib/core/text/reply-words';
import { asSentence, fitted, sentencesOf } from '$lib/core/text/sentences';

it.each([
  [
    'Moved the totals into the cart (tax, shipping and all of the coupons)',
    'Moved the totals into the cart…',
  ],
  [
    'Fixed (the tax was added twice, once for each of the two carts in the order)',
    'Fixed (the tax was added twice…)',
  ],
  [
    'Do these: 1. Add tax 2. Test it 3. Ship it 4. Tell the whole of the team',
    'Do these: 1. Add tax 2. Test it 3. Ship it…',
  ],
  [
    'The cart now needs Node version 22. Older ones fail at the start',
    'The cart now needs Node version 22.',
  ],
])('cuts %s where a reader can stop', (text, cut) => {
  expect(fitted(text, 50)).toBe(cut);
});

it('never cuts inside brackets, nor past the limit', () => {
  const word = fc.constantFrom('tax', 'cart,', 'done.', '(see the note. It helps, a lot)', '(a)');
  fc.assert(
    fc.property(
      fc.array(word, { maxLength: 30 }),
      fc.integer({ min: 20, max: 90 }),
      (words, limit) => {
        const cut = fitted(words.join(' '), limit);
        expect(cut.length).toBeLessThanOrEqual(limit);
        expect(cut.split('(').length).toBe(cut.split(')').length);
      },
    ),
    { seed: 12 },
  );
});

it('ends no sentence inside brackets', () => {
  expect(sentencesOf('It works (I ran it. Twice). Next :( is tax. Go')).toEqual([
    'It works (I ran it. Twice).',
    'Next :( is tax.',
    'Go',
  ]);
});

it('lets a sentence that leads to a list trail off', () => {
  expect(['Split it as:', 'Split it,', 'Split it'].map(asSentence)).toEqual([
    'Split it as…',
    'Split it.',
    'Split it.',
  ]);
});

it('takes no block quote for the agent’s own report', () => {
  expect(
    wordsOfReply('I fixed the comment on the footer.\n\n> The logo text is still wrong here.')
      .outcome,
  ).not.toContain('logo');
});
