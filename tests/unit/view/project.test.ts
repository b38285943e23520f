import { describe, expect, test } from 'vitest';
import { applyMarks, type MarkedNode } from '../../../src/lib/core/annotations/apply';
import { findMatches, NO_FILTERS, type Filters } from '../../../src/lib/core/view/filter';
import { findNodes } from '../../../src/lib/core/view/fuzzy';
import { project } from '../../../src/lib/core/view/project';
import { shapeTree, type SubagentMode } from '../../../src/lib/core/view/shape';
import { treeOf } from '../../support/nodes';

const TREE = treeOf(
  ['chapter', 'session', 'chapter', { failed: 1 }],
  ['1', 'chapter', 'turn', { label: 'Add the route', failed: 1 }],
  ['1.1', '1', 'subagent'],
  ['1.1.1', '1.1', 'work', { label: 'Read route.ts' }],
  ['1.2', '1', 'work', { failed: 1 }],
  ['2', '1', 'turn', { aside: 'abandoned' }],
  ['2.1', '2', 'reply', { aside: 'abandoned' }],
  ['3', '2', 'turn', { aside: 'abandoned' }],
  ['4', 'chapter', 'turn'],
  ['4.1', '4', 'decision'],
  ['yes', '4.1', 'option'],
);

interface Drawing {
  open?: string[];
  filters?: Partial<Filters>;
  subagents?: SubagentMode;
}

function rowsOf(nodes: MarkedNode[], { open, filters, subagents = 'nested' }: Drawing = {}) {
  const shape = shapeTree(nodes, subagents);
  const matches = findMatches(shape, { ...NO_FILTERS, ...filters });
  const isOpen = ({ id }: MarkedNode) => open?.includes(id) ?? matches?.above.has(id) ?? true;
  return project(shape, { isOpen, matches, promptsOnly: filters?.promptsOnly });
}

const draw = (nodes: MarkedNode[], drawing?: Drawing) =>
  rowsOf(nodes, drawing)
    .slice(1)
    .map(({ depth, node }) => `${'>'.repeat(depth - 1)}${node.id}`)
    .join(' ');

describe('folding', () => {
  test('a folded turn hides its steps and keeps its side branch, which folds whole', () => {
    expect(draw(TREE, { open: ['chapter'] })).toBe('chapter >1 >>2 >4');
    expect(rowsOf(TREE, { open: ['chapter'] }).slice(2)).toMatchObject([
      { foldable: true, open: false, hidden: 2, position: 1, siblings: 2 },
      { foldable: true, open: false, hidden: 2, position: 1, siblings: 1 },
      { foldable: true, open: false, hidden: 1, position: 2, siblings: 2 },
    ]);
  });

  test('the root is always open', () => {
    expect(draw(TREE, { open: [] })).toBe('chapter');
  });

  test('a chain of 20,000 nodes is drawn', () => {
    const chain = treeOf(['0', 'session', 'topic']);
    for (let id = 1; id < 20_000; id++)
      chain.push({ ...chain[1]!, id: `${id}`, parent: `${id - 1}` });
    expect(rowsOf(chain, { subagents: 'flattened' }).at(-1)?.depth).toBe(20_000);
  });
});

describe('filters', () => {
  test.each<[Partial<Filters>, string]>([
    [{ errors: true }, 'chapter >1 >>1.2'],
    [{ decisions: true }, 'chapter >4 >>4.1'],
    [{ text: 'ROUTE' }, 'chapter >1 >>1.1 >>>1.1.1'],
    [{ text: 'route add' }, 'chapter >1'],
    [{ text: 'route', errors: true }, 'chapter >1'],
    [{ promptsOnly: true }, 'chapter >1 >>2 >>>3 >4'],
    [{ promptsOnly: true, decisions: true }, 'chapter >4'],
    [{ promptsOnly: true, text: 'read' }, ''],
    [{ starred: true }, ''],
  ])('%o', (filters, drawn) => {
    expect(draw(TREE, { filters })).toBe(drawn);
  });

  test('stars and notes are found', () => {
    const marked = applyMarks(TREE, [
      { thread: 't', node: '3', star: true, note: 'ask about TTL' },
    ]);
    expect(draw(marked, { filters: { starred: true } })).toBe('chapter >1 >>2 >>>3');
    expect(draw(marked, { filters: { text: 'ttl' } })).toBe('chapter >1 >>2 >>>3');
  });

  test('a match can be unfolded to what it holds', () => {
    const rows = rowsOf(TREE, { filters: { decisions: true }, open: ['chapter', '4', '4.1'] });
    expect(rows.filter((row) => row.match).map((row) => row.node.id)).toEqual(['4.1']);
    expect(rows.at(-1)?.node.id).toBe('yes');
  });
});

describe('subagents', () => {
  test.each<[SubagentMode, string]>([
    ['nested', '>1 >>1.1 >>>1.1.1 >>1.2'],
    ['flattened', '>1 >>1.1 >>1.1.1 >>1.2'],
    ['hidden', '>1 >>1.2'],
  ])('%s', (subagents, drawn) => {
    expect(draw(TREE, { subagents })).toContain(drawn);
  });
});

test('three or more steps in a row on one file are grouped', () => {
  const edit = (file: string) => ({ files: [file], calls: 2, added: 3 });
  const tree = treeOf(
    ['1', 'session', 'turn'],
    ['a', '1', 'work', edit('/x/a.ts')],
    ['b', '1', 'work', edit('/x/a.ts')],
    ['c', '1', 'work', edit('/x/a.ts')],
    ['d', '1', 'work', edit('/x/b.ts')],
    ['e', '1', 'work', edit('/x/b.ts')],
  );
  expect(draw(tree)).toBe('1 >a.group >>a >>b >>c >d >e');
  expect(rowsOf(tree)[2]?.node).toMatchObject({ label: 'Worked on a.ts', calls: 6, added: 9 });
});

test('a label is found by a rough form of it, also at the end of a huge tree', () => {
  const huge = treeOf();
  for (let id = 0; id < 9000; id++) huge.push({ ...TREE[2]!, id: `${id}`, label: `Step ${id}` });
  huge.push({ ...TREE[2]!, id: 'last', label: 'Make the webhook safe to retry' });
  expect(findNodes(TREE, 'add rte', 1)[0]?.item.id).toBe('1');
  expect(findNodes(huge, 'retry webhook', 1)[0]?.item.id).toBe('last');
  expect(findNodes(huge, 'webhk retry', 1)[0]?.item.id).toBe('last');
});
