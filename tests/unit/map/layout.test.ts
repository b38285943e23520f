import ELK from 'elkjs/lib/elk.bundled.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { confined, fittingCamera, keeping, openingCamera } from '$lib/core/map/camera';
import { layOutWithElk } from '$lib/core/map/elk';
import { boxesIn, slideTo } from '$lib/core/map/scene';
import { layOutTree, ROW_GAP } from '$lib/core/map/tree';
import { treeOf } from '../../support/nodes';
import { rowsOf, sceneFor } from '../../support/rows';

const seeded = { seed: 5, numRuns: 40 };
const screen = { width: 1000, height: 600 };

const anySizes = fc
  .array(fc.tuple(fc.integer({ min: -2, max: 1 }), fc.boolean()), { maxLength: 50, size: 'max' })
  .map((steps) => {
    let depth = 0;
    const below = steps.map(([by, tall]) => {
      depth = Math.max(1, depth + by);
      return { depth, width: 200 + 10 * depth, height: tall ? 66 : 48 };
    });
    return [{ depth: 0, width: 72, height: 48 }, ...below];
  });

const chapters = (count, turns) =>
  treeOf(
    ...Array.from({ length: count }, (_, chapter) => [
      [`c${chapter}`, 'session', 'chapter'],
      ...Array.from({ length: turns }, (_, turn) => [`t${chapter}-${turn}`, `c${chapter}`, 'turn']),
    ]).flat(),
  );
const boxOf = (scene, id) => scene.boxes.find(({ row }) => row.node.id === id);

describe('the layout', () => {
  it('is the one that ELK gives, so nothing jumps when ELK answers', async () => {
    const elk = new ELK();
    const agrees = async (sizes) =>
      void expect(await layOutWithElk(elk, sizes)).toEqual(layOutTree(sizes));
    await fc.assert(fc.asyncProperty(anySizes, agrees), { ...seeded, numRuns: 20 });
  });

  it('keeps each column in reading order without overlap', () => {
    const isOrdered = (sizes) => {
      const free = [];
      layOutTree(sizes).forEach(({ y }, index) => {
        const { depth, height } = sizes[index];
        expect(y).toBeGreaterThanOrEqual(free[depth] ?? 0);
        free[depth] = y + height + ROW_GAP;
      });
    };
    fc.assert(fc.property(anySizes, isOrdered), seeded);
  });

  it('takes a chain 20,000 deep', () => {
    const chain = Array.from({ length: 20_000 }, (_, depth) => ({ depth, width: 72, height: 48 }));
    expect(layOutTree(chain).at(-1)).toEqual({ x: 19_999 * 100, y: 0 });
  });

  it('gives a second line to a long label, and to a shorter one in wide letters', () => {
    const labels = ['a'.repeat(40), 'a'.repeat(90), '한'.repeat(40)];
    const nodes = treeOf(...labels.map((label) => [label, 'session', 'turn']));
    expect(sceneFor(rowsOf(nodes)).columns[1].map(({ height }) => height)).toEqual([48, 66, 66]);
  });
});

describe('a scene of 5,000 turns', () => {
  const scene = sceneFor(rowsOf(chapters(100, 50)));

  it('yields all boxes in an area and few more', () => {
    const covers = (y) => {
      const found = boxesIn(scene, { x: 0, y, ...screen });
      const inside = scene.boxes.filter(
        (box) => box.y + box.height > y && box.y < y + screen.height,
      );
      expect(inside.filter((box) => !found.includes(box))).toEqual([]);
      expect(found.length).toBeLessThanOrEqual(inside.length + 6);
    };
    fc.assert(fc.property(fc.nat(scene.height), covers), seeded);
  });

  it('slides the parents of what is on screen into view, but never onto a sibling', () => {
    const top = boxOf(scene, 't3-20').y;
    expect([...slideTo(scene, top)].map(([box, y]) => [box.row.node.id, y])).toEqual([
      ['session', top],
      ['c3', top],
    ]);
    const tight = sceneFor(rowsOf(chapters(2, 50), ({ id }) => id === 'c0'));
    expect(slideTo(tight, 900).has(boxOf(tight, 'c0'))).toBe(false);
  });

  it('opens at full size, with the turns in view on a phone', () => {
    expect(openingCamera(scene, screen)).toEqual({ x: 20, y: 20, k: 1 });
    const { x, k } = openingCamera(scene, { width: 390, height: 500 });
    const turn = boxOf(scene, 't0-0');
    expect([k, x + turn.x >= 0, x + turn.x + turn.width <= 390]).toEqual([1, true, true]);
  });

  it('cannot be dragged out of sight', () => {
    expect(confined({ x: 9999, y: 9999, k: 1 }, screen, scene).y).toBe(400);
    expect(confined({ x: 0, y: -1e9, k: 1 }, screen, scene).y + scene.height).toBe(200);
  });
});

it('fits a tree whole, and never enlarges a small one', () => {
  const scene = sceneFor(rowsOf(chapters(3, 10)));
  const { y, k } = fittingCamera(scene, screen);
  expect(y + scene.height * k).toBeCloseTo(580);
  expect(fittingCamera(sceneFor(rowsOf(chapters(1, 2))), screen).k).toBe(1);
});

it('keeps a node in place when chapters appear above it', () => {
  const before = sceneFor(rowsOf(treeOf(['t1-0', 'session', 'turn'])));
  const after = sceneFor(rowsOf(chapters(2, 3)));
  const [from, to] = [boxOf(before, 't1-0'), boxOf(after, 't1-0')];
  const { x, y } = keeping({ x: 0, y: 0, k: 1 }, [[from, from.y]], after);
  expect([x + to.x, y + to.y]).toEqual([from.x, from.y]);
});
