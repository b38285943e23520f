import ELK from 'elkjs/lib/elk.bundled.js';
import type { MarkedNode } from '../../src/lib/core/annotations/apply';
import { solve } from '../../src/lib/core/map/elk';
import { layOut } from '../../src/lib/core/map/layout';
import { project, type Row } from '../../src/lib/core/view/project';
import { shapeTree } from '../../src/lib/core/view/shape';

export const rowsOf = (nodes: MarkedNode[], isOpen: (node: MarkedNode) => boolean = () => true) =>
  project(shapeTree(nodes, 'nested'), { isOpen });

const elk = new ELK();
const shared = new Map();

export async function sceneFor(rows: Row[], room = 760, solutions = shared) {
  const steps = layOut(rows, room, solutions);
  let step = steps.next();
  for (; !step.done; step = steps.next())
    for (const [key, graph] of step.value ?? []) solutions.set(key, await solve(elk, graph));
  return step.value;
}
