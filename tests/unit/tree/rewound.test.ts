import { expect, it } from 'vitest';
import { recapOf } from '$lib/core/tree/recap';
import { readSession } from '../../support/read';

const said = (role: string, text: string) => ({ role, content: [{ type: 'text', text }] });
const called = (id: string, name: string, input: object) => ({
  role: 'assistant',
  content: [{ type: 'toolCall', id, name, arguments: input }],
});
const answered = (toolCallId: string) => ({ ...said('toolResult', 'ok'), toolCallId });

/** A Pi log of messages, each with the index of its parent. */
async function nodesOf(...messages: [number | null, object][]) {
  const records = messages.map(([parent, message], index) => ({
    type: 'message',
    id: `m${index}`,
    parentId: parent === null ? null : `m${parent}`,
    message,
  }));
  const lines = [{ type: 'session', version: 3, id: 'one', cwd: '/srv/shop' }, ...records];
  const { session } = await readSession(lines.map((line) => JSON.stringify(line)).join('\n'));
  const nodes = new Map(session.nodes.map((node) => [node.number, node]));
  return { nodes, recap: JSON.stringify(recapOf(session)) };
}

it('abandons the steps after a point in a turn that the user went back to', async () => {
  const { nodes, recap } = await nodesOf(
    [null, said('user', 'Add a cache')],
    [0, called('a', 'read', { path: 'load.py' })],
    [1, answered('a')],
    [2, called('b', 'write', { path: 'redis.py', content: 'x' })],
    [3, answered('b')],
    [4, said('assistant', 'Added the Redis cache.')],
    [2, said('user', 'Use a dict')],
    [6, said('assistant', 'A dict will do.')],
  );
  expect([nodes.get('1.1')!.aside, nodes.get('1.2')!.aside]).toEqual([undefined, 'abandoned']);
  expect(nodes.get('1')!.hint).toBe('Read load.py.');
  expect(recap).not.toContain('Redis cache');
});

it('says that a result came in on another branch', async () => {
  const { nodes } = await nodesOf(
    [null, said('user', 'Start')],
    [0, said('assistant', 'Started.')],
    [1, said('user', 'Run the job')],
    [2, called('a', 'bash', { command: 'make slow' })],
    [1, answered('a')],
    [4, said('user', 'Go on')],
  );
  expect(nodes.get('2.1')!.label).toContain('(result on another branch)');
});
