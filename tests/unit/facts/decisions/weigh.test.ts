import { expect, it } from 'vitest';
import { recommendedOption, weigh } from '$lib/core/facts/decisions/weigh';

it.each([
  ['Fast.\n- Pros: simple\n- **Cons:** a server', 'Fast.', ['simple'], ['a server']],
  [
    '**Pros**\n- one\n- two\n\n**Cons**\n- three\n\nSo it fits.',
    'So it fits.',
    ['one', 'two'],
    ['three'],
  ],
  ['Small. Pro: no setup. Con: slow.', 'Small.', ['no setup.'], ['slow.']],
  ['- ✅ quick\n- ❌ risky', '', ['quick'], ['risky']],
  ['장점: 빠름\n단점: 복잡함', '', ['빠름'], ['복잡함']],
  ['メリット：速い\nデメリット：高い', '', ['速い'], ['高い']],
  ['Uses icons: two.\n```\ncons: 1\n```', 'Uses icons: two.\n```\ncons: 1\n```', [], []],
])('weighs %j', (text, description, pros, cons) =>
  expect(weigh(text)).toEqual({ description, pros, cons }),
);

it.each([
  ['I recommend SQLite because Redis needs a server.', 1],
  ['**Recommendation:** Option A for now, with Option B later.', 0],
  ["I'd go with the second one.", 1],
  ['2번을 추천합니다.', 1],
  ["I wouldn't recommend Redis.", undefined],
  ['Both work.', undefined],
])('%j recommends %j', (reply, index) => {
  expect(recommendedOption([{ label: 'Redis' }, { label: 'SQLite' }], reply)).toBe(index);
});

it('prefers an option that is marked', () => {
  expect(recommendedOption([{ label: 'Redis' }, { label: 'SQLite (Recommended)' }])).toBe(1);
});
