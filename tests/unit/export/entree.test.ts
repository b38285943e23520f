import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entreeJson, loadTopics } from '../../../src/lib/core/export/entree';
import type { Mark } from '../../../src/lib/core/model/mark';
import { outgoingOf } from '../../support/outgoing';
import { readSession, readSessions, source } from '../../support/read';

const TIME = '2026-06-01T09:00:00.000Z';
const uuid = (index: number) => `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`;

/** Each topic names the index of its parent; the root is 0. */
function treeOf(topics: [parent: number, label: string, content: string][], rootContent = '') {
  const root = {
    id: uuid(0),
    label: 'Start',
    content: rootContent,
    parentId: null as string | null,
    children: [] as string[],
    depth: 0,
    createdAt: TIME,
  };
  const nodes = [root];
  for (const [above, label, content] of topics) {
    const parent = nodes[above % nodes.length]!;
    const id = uuid(nodes.length);
    parent.children.push(id);
    nodes.push({
      id,
      label,
      content,
      parentId: parent.id,
      children: [],
      depth: parent.depth + 1,
      createdAt: TIME,
    });
  }
  return {
    id: uuid(999),
    title: 'Recipes',
    rootId: root.id,
    nodes: Object.fromEntries(nodes.map((node) => [node.id, node])),
    createdAt: TIME,
    updatedAt: TIME,
  };
}

async function exported(
  tree: object,
  marksFor: (id: (label: string) => string) => Omit<Mark, 'thread'>[] = () => [],
) {
  const read = await readSession(JSON.stringify(tree));
  const { session } = read;
  const id = (label: string) => session.nodes.find((node) => node.label === label)!.id;
  const marks = marksFor(id).map((mark) => ({ ...mark, thread: session.summary.id }));
  return JSON.parse(
    entreeJson(await loadTopics(await outgoingOf(read, 'others', { marks })), Date.parse(TIME)),
  );
}

const outline = (tree: ReturnType<typeof treeOf>, id = tree.rootId): unknown[] => {
  const { label, content, children } = tree.nodes[id]!;
  return [label, content, ...children.map((child) => outline(tree, child))];
};

test('an untouched tree comes back node for node', async () => {
  const text = fc.constantFrom('__proto__', '결제 **b**\n\n- c', 'word '.repeat(60).trim(), 'a');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(9), text, text), { minLength: 1 }),
      async (topics) => {
        const tree = treeOf(topics, 'About the root');
        expect(await exported(tree)).toEqual({ ...tree, id: expect.any(String) });
      },
    ),
    { seed: 1, numRuns: 20 },
  );
});

test('the user’s edits are applied, and survive another import', async () => {
  const tree = treeOf([
    [0, 'Search', 'slow'],
    [1, 'Index', ''],
    [0, 'Gone', ''],
    [3, 'Gone too', ''],
  ]);
  const edited = await exported(tree, (id) => [
    { node: 'session', label: 'Cookbook' },
    { node: id('Search'), label: 'Find', text: 'fast', note: 'private' },
    { node: id('Index'), parent: 'session' },
    { node: id('Gone'), removed: true },
    {
      node: 'mine',
      label: 'Idea',
      text: 'mine',
      parent: id('Index'),
      added: { kind: 'insight', time: 1 },
    },
  ]);
  const wanted = ['Start', '', ['Find', 'fast'], ['Index', '', ['Idea', 'mine']]];
  expect([edited.title, outline(edited)]).toEqual(['Cookbook', wanted]);
  expect(JSON.stringify(edited)).not.toContain('private');
  expect(outline(await exported(edited))).toEqual(wanted);
  expect(await readSessions([tree, edited].map((one) => source(JSON.stringify(one))))).toHaveLength(
    2,
  );
});

test('a tree that Entree would refuse is refused here', () => {
  const topics = Array.from({ length: 5001 }, (_, at) => ({
    id: `${at}`,
    parent: at ? '0' : null,
    label: '',
    text: '',
  }));
  expect(() => entreeJson(topics, 0)).toThrow('5,000');
});

test('gives a node’s metadata back', async () => {
  const tree = treeOf([[0, 'Storage', '']]);
  const metadata = { confidence: 0.8, tags: ['disk'] };
  Object.assign(tree.nodes[uuid(1)]!, { metadata });
  expect((await exported(tree)).nodes[uuid(1)].metadata).toEqual(metadata);
});
