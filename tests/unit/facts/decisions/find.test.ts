import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findQuestion } from '$lib/core/facts/decisions/find';

const labels = (reply: string) => findQuestion(reply)?.options.map(({ label }) => label);

describe('a reply that asks', () => {
  it.each([
    ['The fix is in. Want me to push it?', ['Yes', 'No']],
    ['**Shall I go ahead?** 🙂', ['Yes', 'No']],
    ['Does this layout work for you? If so, I will start on the parser.', ['Yes', 'No']],
    ['Should I drop the column? (It has no readers.)', ['Yes', 'No']],
    ['Should I retry now, or wait for the release?', ['Retry now', 'Wait for the release']],
    ['Want me to squash them? Or would you rather keep both?', ['Squash them', 'Keep both']],
    ['Should I use Redis or Postgres?', ['Use Redis', 'Postgres']],
    ['Which do you prefer: tabs or spaces?', ['Tabs', 'Spaces']],
    [
      'Want to add more (paging, sorting, etc.) or move on?',
      ['Add more (paging, sorting, etc.)', 'Move on'],
    ],
    ['Want me to go on (tax, or fees), or pause?', ['Go on', 'Pause']],
    ['Want this merged? It is one commit.', ['Yes', 'No']],
    ['I would tag 2.0. Or do you want a patch release?', []],
    ['Which port does the proxy listen on?', []],
    ['Want me to put the cart total in the header or in the side bar?', []],
    ['Want me to push? And should I delete the branch?', []],
    ['Is the order right, and should I delete the branch?', []],
    ['Option A: Poll\nOption B: Push\n\nDoes that clarify what each does?', ['Yes', 'No']],
    ['Could you paste the stack trace?', []],
    ['Two things:\n1. Is the cache shared?\n2. Who owns the queue?', []],
    ['Which store?\n\n1. **Redis** - fast\n2. **SQLite** - simple', ['Redis', 'SQLite']],
    ['Would you like me to:\n1. Fix the test?\n2. Skip it?', ['Fix the test', 'Skip it']],
    ['A) Rewrite it\nB) Patch it\n\nLet me know which you prefer.', ['Rewrite it', 'Patch it']],
    ['There are two options:\n\n1. Pin it\n2. Upgrade it', ['Pin it', 'Upgrade it']],
    [
      '## Option A: Polling\n\n1. Add a timer\n2. Fetch\n\n## Option B: Sockets\n\nA push.\n\nThoughts?',
      ['Polling', 'Sockets'],
    ],
    ['I did this:\n1. Parser\n2. Tests\n\nWant me to commit?', ['Yes', 'No']],
    ['Which one?\r\n\r\n1. Red\r\n2. Blue\r\n', ['Red', 'Blue']],
    ['수정을 마쳤습니다. 커밋할까요?', ['예', '아니요']],
    ['1. 캐시 추가\n2. 쿼리 수정\n\n어느 쪽으로 진행할까요?', ['캐시 추가', '쿼리 수정']],
    ['지금 배포할까요, 아니면 내일 할까요?', ['지금 배포할까요', '내일 할까요']],
    ['修正しました。コミットしますか？', ['はい', 'いいえ']],
    ['案A: 分割する\n案B: 統合する\n\nどちらにしますか。', ['分割する', '統合する']],
    ['已经修好了。需要我提交吗？', ['是', '否']],
    ['方案一：加缓存\n方案二：改查询\n\n请选择一个。', ['加缓存', '改查询']],
  ])('%j', (reply, expected) => expect(labels(reply)).toEqual(expected));

  it('keeps what the reply says under each option', () => {
    const reply = '1. **Redis**: fast\n   - needs a server\n2. **Files**\n\nWhich would you like?';
    expect(findQuestion(reply)).toEqual({
      text: 'Which would you like?',
      options: [{ label: 'Redis', description: 'fast\n   - needs a server' }, { label: 'Files' }],
    });
  });
});

describe('a reply that does not ask', () => {
  it.each([
    'Done. Anything else?',
    'Is there anything else you would like me to change?',
    'Hello! How can I help you today?',
    'All set. What would you like to do next?',
    'Let me know if you need more.',
    'Changes:\n1. Added the parser\n2. Fixed the tests',
    'I added two options:\n1. `--fast`\n2. `--quiet`',
    'The command now takes these options:\n1. `--fast`\n2. `--quiet`',
    'Why did it fail? The lock was stale.',
    'Use this:\n```ts\nconst a = b ? c : d; // should I?\n```',
    'The dialog now says "Are you sure?"',
    '> Should I delete it?',
    'The pattern is `colou?r?`',
    `Should I go on?\n\n${'I went on, and here is how it turned out. '.repeat(15)}`,
    '완료했습니다. 더 필요한 것이 있으신가요?',
    '完了しました。他に何かありますか？',
    '完成了。还有什么需要帮忙的吗？',
    '',
  ])('%j', (reply) => expect(findQuestion(reply)).toBeUndefined());
});

it('gives a short question and no lone option, whatever the reply', () => {
  const parts = [
    '1. ',
    '2. ',
    'A) ',
    'B) ',
    '\n',
    '```',
    '?',
    '**',
    'Which',
    ' or ',
    'x',
    '- ',
    'Should I ',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 40, size: 'max' }), (reply) => {
      const question = findQuestion(reply.join(''));
      expect(question?.options.length).not.toBe(1);
      expect(question?.text.length ?? 0).toBeLessThanOrEqual(400);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('takes the question above a list, and not the invitation in its last option', () => {
  const reply = '**What shall we fix, Ada?**\n\n- **All gaps**\n- **Some** — tell me which ones';
  expect(findQuestion(reply)?.text).toBe('What shall we fix, Ada?');
});

it('takes the lettered options, and not the numbered reasons for one of them', () => {
  const reply =
    '選択肢\nA: 関数\nB: 構文\n\n私は選択肢Aを推奨します。理由：\n1. 一貫性\n2. 明示性\n\nどの方向で進めますか？';
  expect(findQuestion(reply)?.options.map(({ label }) => label)).toEqual(['関数', '構文']);
});
