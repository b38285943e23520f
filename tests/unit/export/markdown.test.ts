import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { loadDocument } from '../../../src/lib/core/export/document';
import { documentMarkdown } from '../../../src/lib/core/export/markdown';
import { ClaudeLog } from '../../support/claude-log';
import { outgoingOf } from '../../support/outgoing';
import { readSession } from '../../support/read';

async function exported(log: ClaudeLog, number: string | undefined, full: boolean, mark = {}) {
  const read = await readSession(String(log));
  const { session } = read;
  const node = session.nodes.find((node) => node.number === number)!.id;
  const marks = [{ thread: session.summary.id, node, ...mark }];
  const out = await outgoingOf(read, 'others', { marks, part: { kind: 'branch', nodes: [node] } });
  return documentMarkdown(await loadDocument(out, { node, full }));
}

const work = () =>
  new ClaudeLog().prompt('Fix it').edit('/a.ts').run('make', 'all built').reply('Fixed.');

test('a turn has its words and calls, and nothing of the next', async () => {
  expect(await exported(work().turn('Later'), '1', false)).toBe(
    [
      '# 1 Fix it',
      'Claude Code · 30 tokens out · 1k in context · claude-test',
      '**Prompt**',
      '> Fix it',
      '- **Edit** `/a.ts` (completed, 2 s)\n- **Bash** `make` (completed, 2 s)',
      '**Agent**',
      '> Fixed.\n',
    ].join('\n\n'),
  );
});

test('in full it has diffs and output, the user’s label, and never their note', async () => {
  const mark = { label: 'The fix', note: 'for my eyes', byModel: { summary: 'It was fixed.' } };
  const text = await exported(work(), '1', true, mark);
  for (const part of [
    '# 1 The fix',
    '-old\n+new',
    'all built',
    'written by a model**\n\n> It was fixed.',
  ])
    expect(text).toContain(part);
  expect(text).not.toContain('for my eyes');
});

test('a session has its side branches, named as such', async () => {
  const log = work();
  const fork = log.last;
  const text = await exported(log.turn('Dropped').from(fork).turn('Kept'), undefined, false);
  expect(text).toContain('### 2 Dropped\n\nabandoned branch');
  expect(text).toContain('\n## 3 Kept');
});

test('no text of the log acts on the document', async () => {
  const hostile =
    'x\n```\n# out\n<script>1</script> ![a](http://a.example/b.png)\n\n[a]: http://a.example \u202e';
  const log = new ClaudeLog().prompt(hostile).run(hostile, hostile).edit(hostile, 'a', hostile);
  log
    .call(hostile, { [hostile]: hostile })
    .deny(hostile)
    .call('TodoWrite', { todos: [{ content: hostile }] })
    .result('ok');
  log
    .call('AskUserQuestion', { questions: [{ question: hostile, options: [{ label: hostile }] }] })
    .result(hostile);
  const html = new MarkdownIt({ html: true }).render(await exported(log.reply(hostile), '1', true));
  expect(html).not.toMatch(/<script|<img|<a |\u202e/);
  expect(html.match(/<h\d/g)).toHaveLength(1);
});
