import { describe, expect, it } from 'vitest';
import { factLine, badgesOf } from '$lib/core/view/badges';
import { findMatches, NO_FILTERS } from '$lib/core/view/filter';
import { rowsToPrint } from '$lib/core/view/print';
import { project } from '$lib/core/view/project';
import { pathTo, shapeTree } from '$lib/core/view/shape';
import { barsOf, momentsOf, momentsUnder } from '$lib/core/view/timeline';
import { treeOf } from '../../support/nodes';
import { rowsOf } from '../../support/rows';

const nodes = treeOf(
  ['c', 'session', 'chapter'],
  ['1', 'c', 'turn'],
  ['1.1', '1', 'work', { contextTokens: 100, calls: 2 }],
  ['1.2', '1', 'subagent'],
  ['1.2.1', '1.2', 'work', { contextTokens: 9000, failed: 1 }],
  ['2', '1', 'turn', { aside: 'abandoned' }],
  ['2.1', '2', 'work', { aside: 'abandoned' }],
  ['3', '2', 'turn', { aside: 'abandoned' }],
  ['4', 'c', 'turn'],
  ['4.1', '4', 'compaction'],
  ['4.2', '4', 'work', { contextTokens: 30, calls: 1, failed: 1 }],
  ['5', 'c', 'turn'],
);
const shape = shapeTree(nodes, 'nested');
const ids = (items) => items.map(({ node }) => node.id).join(' ');

describe('the facts under a label', () => {
  const line = (kind, more) => factLine(badgesOf(rowsOf(treeOf(['a', 'session', kind, more]))[1]));

  it.each([
    [
      'turn',
      { calls: 31, failed: 2, files: ['a', 'b'], added: 61, removed: 12, workedMs: 660_000 },
      '31 calls · 2 failed · 2 files · +61 −12 · 11 min',
    ],
    [
      'turn',
      { tip: true, check: { ok: true, passed: 3 }, commit: 'a41f0c2ffff' },
      'a41f0c2 · 3 tests passed · latest',
    ],
    ['turn', { check: { ok: false, failed: 1 } }, '1 test failed'],
    ['phase', { steps: ['2.1', '2.9'], check: { kind: 'test' } }, 'test result unknown · 2.1–2.9'],
    [
      'turn',
      { trouble: [{ kind: 'struggle', count: 4 }], pullRequests: [{ number: 41 }], subagents: 2 },
      'PR #41 · failed 4 times · 2 subagents',
    ],
    ['turn', { mark: { byModel: { label: 'x' } } }, 'label by a model'],
    ['turn', { mark: { label: 'y', byModel: { label: 'x' } } }, ''],
    ['work', { calls: 1, failed: 1, hint: 'Now the tests.' }, 'failed · Now the tests.'],
    ['chapter', { turns: ['4', '9'], calls: 1 }, 'turns 4–9 · 1 call'],
    ['decision', { calls: 1, failed: 1, hint: 'rejected' }, 'rejected'],
    ['insight', { mark: { added: { kind: 'insight' } } }, 'your insight'],
  ])('of a %s with %j', (kind, more, expected) => expect(line(kind, more)).toBe(expected));

  it('name a side branch once, at its start', () => {
    const named = rowsOf(nodes).filter((row) => factLine(badgesOf(row)).includes('abandoned'));
    expect(ids(named)).toBe('2');
  });
});

describe('the timeline', () => {
  const moments = momentsOf(nodes);

  it('follows the main line, and carries the context over steps without a count', () => {
    expect(ids(moments)).toBe('1.1 1.2 4.1 4.2 5');
    expect(moments.map(({ tokens }) => tokens)).toEqual([100, 100, 0, 30, 30]);
  });

  it('loses no failure or compaction when steps share a bar, and goes to the failure', () => {
    const [, bar] = barsOf(moments, 2);
    expect(bar).toMatchObject({ from: 2, to: 5, failed: 1, compacted: true });
    expect(bar.target.node.id).toBe('4.2');
  });

  it('marks as trouble what the tree does: a correction, and no lone failed check', () => {
    const struggle = { trouble: [{ kind: 'struggle', count: 3 }] };
    const tree = treeOf(
      ['1', 'session', 'turn', struggle],
      ['1.1', '1', 'work', { check: { ok: false } }],
      ['1.2', '1', 'work', struggle],
      ['2', 'session', 'turn', { trouble: [{ kind: 'correction', count: 1 }] }],
      ['2.1', '2', 'work'],
      ['2.2', '2', 'work'],
    );
    const bars = barsOf(momentsOf(tree), 4);
    expect(bars.map(({ troubled }) => troubled)).toEqual([false, true, true, false]);
    expect(bars[0].failed).toBe(1);
  });

  it.each([
    ['c', [0, 4]],
    ['4', [2, 3]],
    ['1.2.1', [1, 1]],
    ['3', [0, 1]],
    ['session', undefined],
  ])('lights %s as %j', (id, range) => {
    expect(momentsUnder(moments, pathTo(shape.byId, id))).toEqual(range);
  });
});

describe('print', () => {
  const printed = (isOpen, filters = {}) => {
    const matches = findMatches(shape, { ...NO_FILTERS, ...filters });
    return ids(
      rowsToPrint((isOpen) => project(shape, { isOpen, matches }), isOpen, matches).slice(1),
    );
  };

  it('has every turn, on side branches too, and the steps that are unfolded', () => {
    expect(printed(() => false)).toBe('c 1 2 3 4 5');
    expect(printed(({ id }) => id === '4')).toBe('c 1 2 3 4 4.1 4.2 5');
  });

  it('has every match of a filter, folded or not', () => {
    expect(printed(() => false, { errors: true })).toBe('c 1 1.2 1.2.1 4 4.2');
  });
});
