import { expect, it } from 'vitest';
import { annotationsForBrief } from '$lib/core/resume/annotations';
import { open, section } from './support';

const topic = (id: string, parentId: string | null, content: string, children: string[] = []) => [
  id,
  { id, label: id, parentId, content, children, depth: 0, createdAt: 0 },
];

async function explored() {
  const nodes = Object.fromEntries([
    topic('Start', null, '', ['Search', 'Billing']),
    topic('Search', 'Start', 'It is slow.', ['Index']),
    topic('Index', 'Search', 'A prefix index helps.'),
    topic('Billing', 'Start', 'Rounding is off.'),
  ]);
  const tree = await open(JSON.stringify({ id: 'tree-1', title: 'Shop', rootId: 'Start', nodes }));
  return { ...tree, index: tree.session.nodes.find(({ label }) => label === 'Index')!.id };
}

it('continues a topic from its path alone, with the user’s edits', async () => {
  const { brief, index } = await explored();
  expect(await brief(index)).toMatch(/It is slow[^]*prefix index/);
  expect(await brief(index)).not.toContain('Rounding');
  expect(await brief(index, { edits: [{ node: index, text: 'A trie helps.' }] })).toMatch(
    /> Index\n> A trie helps/,
  );
});

it('forks a topic without its old answer', async () => {
  const { brief, index } = await explored();
  const fork = await brief(index, { mode: 'fork' });
  expect(section(fork, 'Your task')).toContain('> Index');
  expect(fork).not.toContain('prefix');
});

it('gives the whole outline at the root', async () => {
  expect(await (await explored()).brief()).toMatch(/Under “Search”:\n> Index[^]*Rounding is off/);
});

it('keeps out what the person hid from the model', async () => {
  const shell = (command: string, excludeFromContext: boolean) => ({
    role: 'bashExecution',
    command,
    output: 'out',
    exitCode: 0,
    excludeFromContext,
  });
  const messages = [
    { role: 'user', content: 'Add a cart' },
    shell('make shown', false),
    shell('make hidden', true),
  ];
  const records = [
    { type: 'session', version: 3, id: 'pi-1', timestamp: '2026-06-01T09:00:00Z', cwd: '/shop' },
    ...messages.map((message, index) => ({
      type: 'message',
      id: `e${index}`,
      parentId: index ? `e${index - 1}` : null,
      message,
    })),
  ];
  const { brief } = await open(records.map((record) => JSON.stringify(record)).join('\n'));
  expect(await brief()).toContain('make shown');
  expect((await brief()) + (await brief('3', { mode: 'fork', triedNext: true }))).not.toContain(
    'hidden',
  );
});

it('asks for the same brief after a node is starred', async () => {
  const node = (await explored()).session.nodes[1]!;
  const starred = { ...node, mark: { thread: 'a', node: node.id, star: true as const } };
  expect(annotationsForBrief([starred], starred)).toEqual(annotationsForBrief([node], node));
});
