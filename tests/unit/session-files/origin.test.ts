import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { TreeNode } from '../../../src/lib/core/model/tree';
import { ClaudeLog } from '../../support/claude-log';
import { readSession, source } from '../../support/read';
import { fileAt } from '../../support/session-file';

const delegating = () => {
  const main = new ClaudeLog().prompt('Survey').call('Agent', { prompt: 'Find the callers' });
  main.result('Two callers', { details: { agentId: 'a1' } }).reply('Done.');
  const helper = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' });
  helper.prompt('Find the callers').run('grep -r pay').reply('Two callers');
  return [source(String(main)), source(String(helper), 'agent-a1.jsonl')];
};

const tree = [source(readFileSync('tests/fixtures/logs/entree/tree.json'))];

it.each([
  ['a topic', tree, ({ label }: TreeNode) => label === 'On disk'],
  ['a step of a subagent', delegating(), ({ number }: TreeNode) => number === '1.1.1'],
])('hangs a session that was started from %s under it', async (_, files, isOrigin) => {
  const opened = await readSession(files);
  const { id } = opened.session.nodes.find(isOrigin)!;
  const { content } = await fileAt(opened, id, 'claude-code');
  const { uuid, sessionId } = JSON.parse(content.trimEnd().split('\n').at(-1)!);
  await opened.library.import([
    source(content + new ClaudeLog(sessionId).from(uuid).turn('Go on')),
  ]);
  const [{ session }] = (await opened.library.sessions()) as [typeof opened];
  expect(session.nodes.filter(({ label }) => label.includes('Go on'))).toMatchObject([
    { parent: id, aside: 'explored' },
  ]);
});
