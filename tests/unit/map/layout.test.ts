import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { confined, fittingCamera, keeping, openingCamera } from '$lib/core/map/camera';
import { BAND_GAP } from '$lib/core/map/elk';
import { overlaps } from '$lib/core/map/geometry';
import { estimateHeight } from '$lib/core/map/layout';
import { isSide, withFoldedSubagents } from '$lib/core/map/rows';
import { boxesIn, boxFor, containersAbove, coverOf } from '$lib/core/map/scene';
import { openingFolds } from '$lib/core/view/opening';
import { shapeTree } from '$lib/core/view/shape';
import { treeOf } from '../../support/nodes';
import { rowsOf, sceneFor } from '../../support/rows';

const seeded = { seed: 5, numRuns: 25 };
const screen = { width: 1000, height: 600 };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const chapters = (count, turns) =>
  treeOf(
    ...times(count, (chapter) => [
      [`c${chapter}`, 'session', 'chapter', { calls: chapter }],
      ...times(turns, (turn) => [`t${chapter}-${turn}`, `c${chapter}`, 'turn']),
    ]).flat(),
  );

const KINDS = ['turn', 'phase', 'work', 'subagent', 'subagent', 'decision', 'option', 'topic'];
const anyTree = fc
  .array(fc.tuple(fc.integer({ min: -2, max: 1 }), fc.constantFrom(...KINDS), fc.nat(9)), {
    minLength: 1,
    maxLength: 25,
    size: 'max',
  })
  .map((steps) => {
    const path = ['session'];
    return treeOf(
      ...steps.map(([by, kind, odd], index) => {
        path.length = Math.max(1, path.length + by - 1);
        const more = { start: 0, end: 9, hint: 'word '.repeat(odd * 4) };
        const sketch = [`n${index}`, path.at(-1), kind, odd ? more : { aside: 'abandoned' }];
        path.push(`n${index}`);
        return sketch;
      }),
    );
  });

const isInside = (inner, outer) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

describe('the layout', () => {
  it('draws every row inside its container, with no card over another', async () => {
    const isTidy = async (nodes, room) => {
      const rows = rowsOf(nodes);
      const { boxes, isMindMap, width, height } = await sceneFor(rows, room);
      expect(boxes.map(({ row }) => row)).toEqual(rows.slice(isMindMap ? 0 : 1));
      for (const box of boxes) {
        const around = box.container?.frame ?? { x: 0, y: 0, width, height };
        expect(isInside(box.frame ?? box, around)).toBe(true);
        expect(boxes.filter((other) => overlaps(box, other))).toHaveLength(1);
      }
    };
    await fc.assert(fc.asyncProperty(anyTree, fc.constantFrom(352, 760), isTidy), seeded);
  });

  it('keeps the main line straight and in order, whatever leaves it', async () => {
    const nodes = treeOf(
      ['1', 'session', 'turn'],
      ['1.1', '1', 'work'],
      ...times(5, (index) => [`agent${index}`, '1', 'subagent', { start: 0, end: 9 }]),
      ['1.2', '1', 'work'],
      ['2', 'session', 'turn'],
      ['3', '2', 'turn', { aside: 'abandoned' }],
      ['4', 'session', 'turn'],
    );
    const scene = await sceneFor(rowsOf(nodes, ({ id }) => id === '1'));
    const at = (id) => boxFor(scene, id)!;
    expect(['1', '2', '4', '1.1', '1.2'].map((id) => at(id).x)).toEqual([0, 0, 0, 12, 12]);
    const tops = ['1', '1.1', 'agent0', 'agent3', '1.2', '2', '4'].map((id) => at(id).y);
    expect(tops).toEqual(tops.toSorted((a, b) => a - b));
    // Parallel subagents stand side by side, and the branch beside the turn that it left.
    expect([at('agent1').y, at('agent2').y]).toEqual([at('agent0').y, at('agent0').y]);
    expect(at('agent1').x).toBeGreaterThan(at('agent0').x + at('agent0').width);
    expect([at('3').y, at('3').x > at('2').width]).toEqual([at('2').y, true]);
    expect(scene.edges.filter(({ kind }) => kind === 'aside')).toHaveLength(1);
    expect(scene.width).toBe(760);
  });

  it('keeps a branch within a phone’s width', async () => {
    const nodes = treeOf(['1', 'session', 'turn'], ['2', '1', 'turn', { aside: 'abandoned' }]);
    const scene = await sceneFor(rowsOf(nodes), 352);
    expect([scene.width, boxFor(scene, '2')!.y > boxFor(scene, '1')!.height]).toEqual([352, true]);
  });

  it('keeps subagents that ran one after another on the main line', async () => {
    const agents = times(2, (n) => [`a${n}`, '1', 'subagent', { start: n * 9, end: n * 9 + 9 }]);
    const scene = await sceneFor(rowsOf(treeOf(['1', 'session', 'turn'], ...agents)));
    expect(boxFor(scene, 'a0')!.x).toBe(boxFor(scene, 'a1')!.x);
  });

  it('moves nothing when the session grows at its end', async () => {
    const places = ({ boxes }) => boxes.map(({ row, x, y }) => [row.node.id, x, y]);
    const holdsStill = async (nodes) => {
      const withTurns = (count) => [
        ...nodes,
        ...treeOf(...times(count, (n) => [`new${n}`, 'session', 'turn'])).slice(1),
      ];
      const before = places(await sceneFor(rowsOf(withTurns(1))));
      expect(places(await sceneFor(rowsOf(withTurns(3)))).slice(0, -2)).toEqual(before);
    };
    await fc.assert(fc.asyncProperty(anyTree, holdsStill), { ...seeded, numRuns: 10 });
  });

  it('centres a topic on the topics under it', async () => {
    const scene = await sceneFor(rowsOf(treeOf(...times(3, (n) => [`t${n}`, 'session', 'topic']))));
    const middle = (id) => boxFor(scene, id)!.y + boxFor(scene, id)!.height / 2;
    expect([scene.isMindMap, middle('session')]).toEqual([true, middle('t1')]);
  });

  it('takes topics 20,000 deep, and asks ELK once for blocks of equal sizes', async () => {
    const chain = times(20_000, (n) => [`t${n}`, n ? `t${n - 1}` : 'session', 'topic']);
    const solutions = new Map();
    const scene = await sceneFor(rowsOf(treeOf(...chain)), 760, solutions);
    expect([scene.boxes.length, solutions.size]).toEqual([20_001, 1]);
  });

  it('needs no new layout for a line whose cards differ in height and number', async () => {
    const solutions = new Map();
    const sceneOf = (...labels: string[]) =>
      sceneFor(
        rowsOf(treeOf(...labels.map((label) => [label, 'session', 'turn']))),
        760,
        solutions,
      );
    const [short, tall] = [await sceneOf('a', 'b'), await sceneOf('a'.repeat(120), 'b', 'c')];
    expect(solutions.size).toBe(1);
    expect(tall.boxes[0].height).toBeGreaterThan(short.boxes[0].height);
    for (const { boxes } of [short, tall]) expect(boxes[1].y).toBe(boxes[0].height + BAND_GAP);
  });

  it('gives a second line to a long label, and to a shorter one in wide letters', async () => {
    const labels = ['a'.repeat(60), 'a'.repeat(120), '한'.repeat(60)];
    const scene = await sceneFor(rowsOf(treeOf(...labels.map((it) => [it, 'session', 'turn']))));
    expect(scene.boxes.map(({ labelLines }) => labelLines)).toEqual([1, 2, 2]);
  });

  it('shows a folded phase’s subagents beside it', () => {
    const nodes = treeOf(
      ['1', 'session', 'turn', { subagents: 1 }],
      ['phase', '1', 'phase', { subagents: 1 }],
      ['agent', 'phase', 'subagent'],
      ['inside', 'agent', 'work'],
    );
    const rows = withFoldedSubagents(
      rowsOf(nodes, ({ id }) => id === '1'),
      shapeTree(nodes, 'nested'),
    );
    expect(rows.slice(2).map((row) => [row.node.id, isSide(row)])).toEqual([
      ['phase', false],
      ['agent', true],
    ]);
  });
});

describe('opening', () => {
  const opened = (nodes) => {
    const filled = (rows) => estimateHeight(rows, screen.width) / screen.height;
    return [...openingFolds(shapeTree(nodes, 'nested'), filled)].flatMap(([id, open]) =>
      open ? id : [],
    );
  };

  it('unfolds the busiest chapters for as long as the window has room', () => {
    expect(opened(chapters(4, 4))).toEqual(['c3', 'c2']);
    expect(opened(chapters(15, 15))).toEqual([]);
  });

  it('shows the phases of a lone long turn, and not their steps', () => {
    const phases = times(15, (n) => [
      [`p${n}`, '1', 'phase'],
      [`s${n}`, `p${n}`, 'work'],
    ]);
    expect(opened(treeOf(['1', 'session', 'turn'], ...phases.flat()))).toEqual(['1']);
  });
});

describe('a scene of 5,000 turns', async () => {
  const scene = await sceneFor(rowsOf(chapters(100, 50)));
  const area = { x: 0, y: boxFor(scene, 't3-20')!.y, ...screen };

  it('yields the boxes in an area, and names the container that they are in', () => {
    const found = boxesIn(scene, area);
    expect(found.slice(0, 2).map(({ row }) => row.node.id)).toEqual(['c3', 't3-20']);
    expect(found.length).toBeLessThan(20);
    expect(containersAbove(found, area)).toEqual([boxFor(scene, 'c3')]);
  });

  it('shows a chapter’s name in place of its turns from far out', () => {
    const turn = boxFor(scene, 't3-20')!;
    expect([coverOf(turn, 0.6), coverOf(turn, 0.15)]).toEqual([undefined, boxFor(scene, 'c3')]);
  });

  it('opens at full size, and cannot be dragged out of sight', () => {
    expect(openingCamera(scene, screen)).toEqual({ x: 16, y: 16, k: 1 });
    expect(confined({ x: 9999, y: 9999, k: 1 }, screen, scene).y).toBe(400);
    expect(confined({ x: 0, y: -1e9, k: 1 }, screen, scene).y + scene.height).toBe(200);
  });
});

it('fits a tree whole, and never enlarges a small one', async () => {
  const scene = await sceneFor(rowsOf(chapters(3, 10)));
  const { y, k } = fittingCamera(scene, screen);
  expect(y + scene.height * k).toBeCloseTo(584);
  expect(fittingCamera(await sceneFor(rowsOf(chapters(1, 2))), screen).k).toBe(1);
});

it('keeps a node at its height when chapters appear above it', async () => {
  const before = await sceneFor(rowsOf(treeOf(['t1-0', 'session', 'turn'])));
  const after = await sceneFor(rowsOf(chapters(2, 3)));
  const [from, to] = [boxFor(before, 't1-0')!, boxFor(after, 't1-0')!];
  expect(keeping({ x: 0, y: 0, k: 1 }, [[from, from.y]], after)!.y + to.y).toBe(from.y);
});
