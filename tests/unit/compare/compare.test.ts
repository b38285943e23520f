import { expect, it } from 'vitest';
import { compareNodes } from '$lib/core/compare/compare';
import { diffOf } from '$lib/core/facts/diff';
import { comparisonMarkdown } from '$lib/core/compare/markdown';
import { ClaudeLog } from '../../support/claude-log';
import { at, open } from '../resume/support';

async function compare(a: string, b: string) {
  const log = new ClaudeLog().prompt('Add a cart').edit(at('base.ts')).reply('Added.');
  const fork = log.last;
  log
    .prompt('Try | cookies\n# now')
    .edit(at('cart.ts'), 'a\nb', 'a\n```')
    .run('npm test', 'Error: no jar', true)
    .reply('Stuck.');
  log.from(fork).prompt('Try a database').edit(at('cart.ts')).edit(at('db.ts'));
  log
    .call('Edit', { file_path: at('billing.ts') })
    .deny('Not billing')
    .turn('Thanks');
  const { session, load, id } = await open(log);
  return compareNodes(session, load, id(a), id(b));
}

it('compares two branches from where they part', async () => {
  expect(await compare('2', '4')).toMatchObject({
    relation: 'branches',
    partsAt: { number: '1.2' },
    a: {
      prompts: [{ number: '2' }],
      files: [
        { name: 'cart.ts', added: 1, removed: 1, diff: '@@\n a\n-b\n+```', onBothSides: true },
      ],
      failures: [{ subject: 'npm test', denied: false, message: 'Error: no jar' }],
      outputTokens: 30,
      durationMs: 10_000,
    },
    b: {
      prompts: [{ text: 'Try a database' }, { text: 'Thanks' }],
      files: [{ name: 'cart.ts' }, { name: 'db.ts', onBothSides: false }],
      tools: [{ tool: 'Edit', calls: 3, failed: 1 }],
      failures: [{ denied: true, message: 'Not billing' }],
    },
  });
});

it('leaves the earlier side empty on one line', async () => {
  expect(await compare('1', '2')).toMatchObject({
    relation: 'a-first',
    partsAt: { number: '1' },
    a: { calls: 0 },
    b: { calls: 2 },
  });
  expect(await compare('2', '1')).toMatchObject({ relation: 'b-first', a: { calls: 2 } });
  expect(await compare('2', '2')).toMatchObject({ relation: 'same', a: { prompts: [] } });
});

it('writes Markdown in which log text keeps its place', async () => {
  const markdown = comparisonMarkdown(await compare('2', '4'));
  expect(markdown).toContain('- A: 2 · Try \\| cookies now');
  expect(markdown).toContain('> Try | cookies\n> # now');
  expect(markdown).toContain('````diff\n@@\n a\n-b\n+```\n````');
  expect(markdown).toContain('| Files changed | 1 | 2 |');
});

it('shows a new file as added lines, and keeps a recorded patch', () => {
  expect(diffOf({ path: 'a', action: 'create', after: 'x\ny\n' })).toBe('@@\n+x\n+y');
  expect(diffOf({ path: 'a', action: 'update', patch: '@@ -1 +1 @@\n-x\n+y\n' })).toBe(
    '@@ -1 +1 @@\n-x\n+y',
  );
});
