import { expect, it } from 'vitest';
import { wordsOfReply } from '../../../src/lib/core/text/reply-words';
import { requestIn } from '../../../src/lib/core/text/request-words';

it.each([
  [
    'Perfect! Let me summarize:\n\n## Summary\n\nMoved the **cart** to `cents`.',
    'Moved the cart to cents.',
  ],
  ["You're right. Updated:\n- the footer\n- the header", 'Updated: the footer; the header.'],
  ['Done. Opened https://example.com/a/b/pull/41', 'Opened #41.'],
  ['Great!\n\n```\nok 12 tests\n```', undefined],
])('finds the outcome of %j', (reply, outcome) =>
  expect(wordsOfReply(reply).outcome).toBe(outcome),
);

it('finds what the agent turns to, and what it leaves', () => {
  expect(
    wordsOfReply('That works. Now let me add the ledger test so that it stays fixed:').intent,
  ).toBe('Add the ledger test');
  expect(
    wordsOfReply('Added it. It is not deployed.\n\n## Next steps\n- Run the migration').left,
  ).toEqual(['It is not deployed.', 'Run the migration']);
});

it('finds the request behind pasted output, and the goal of a brief', () => {
  expect(
    requestIn('$ npm start\nTypeError: x is null\n    at run (a.js:3:1)\nwhy does it crash?'),
  ).toBe('why does it crash?');
  expect(requestIn('❯ probe --json | jq .port\nnull')).toBe('');
  expect(requestIn('❯ probe --json | jq .port\nwhy')).toBe('why');
  const brief =
    '# Handover\nIntro\n\n## Your task\nThe goal:\n> Page the export\n\n## Files\n> a.ts\n';
  expect(requestIn(brief, true)).toBe('Page the export');
});

it('an aside between drawn lines is no outcome', () => {
  const rule = '─'.repeat(37);
  const reply = `\`★ Insight ${rule}\`\nQueues are a common pattern.\n\`${rule}\`\n\nAdded the retry queue.`;
  expect(wordsOfReply(reply).outcome).toBe('Added the retry queue.');
});
