import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { textTree } from '../../../src/lib/core/export/text-tree';
import { withoutCutWord } from '../../../src/lib/core/text/shorten';
import { outlineLines, runTextLine } from '../../../src/lib/core/export/view-lines';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';
import { linesOf, rowsOf } from '../run/support';

test('draws branches, bodies and columns', () => {
  const lines = [
    { depth: 0, text: 'Root' },
    { depth: 1, text: '결제 수정', columns: ['ok', '2 s'] },
    { depth: 2, text: 'child', columns: ['failed', '1 s'], body: ['a\nb'] },
    { depth: 1, text: 'last' },
  ];
  expect(textTree(lines, 'unicode').split('\n')).toEqual([
    'Root',
    '├─ 결제 수정  ok      2 s',
    '│  └─ child   failed  1 s',
    '│       a',
    '│       b',
    '└─ last',
  ]);
});

test('any text stays on its line, and columns start at one width', () => {
  const unit = fc.constantFrom(
    'a',
    ' ',
    '漢',
    '한',
    '😀',
    '…',
    '\n',
    '\t',
    '\x1b[31m',
    '\u202e',
    'é',
  );
  const text = fc.string({ unit, maxLength: 120, size: 'max' });
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 1 }),
      fc.constantFrom('unicode' as const, 'ascii' as const),
      (texts, style) => {
        const drawn = textTree(
          texts.map((text) => ({ depth: 1, text, columns: ['#'] })),
          style,
        ).split('\n');
        expect(drawn).toHaveLength(texts.length);
        expect(new Set(drawn.map((line) => stringWidth(line))).size).toBe(1);
        expect(drawn.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test('ASCII holds none of our own signs, and an unfinished run leaves its trunk open', async () => {
  const log = new ClaudeLog()
    .turn('Start')
    .prompt('yes')
    .edit('/a.ts')
    .edit('/a.ts')
    .call('Bash', { command: 'make' });
  const { session } = await readSession(String(log));
  const run = textTree(linesOf(session).map(runTextLine), 'ascii');
  expect(run + textTree(outlineLines(rowsOf(session)), 'ascii')).toMatch(/^[ -~\n]+$/);
  expect(run.split('\n').at(-1)).toMatch(/^ {3}\|- the log ends here/);
});

test('half of an address is dropped, since no mask would know it', () => {
  expect(withoutCutWord('Write to someone@exam…')).toBe('Write to …');
  expect(withoutCutWord('Wait… a@b.example')).toBe('Wait… a@b.example');
});
