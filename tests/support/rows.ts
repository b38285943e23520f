import type { MarkedNode } from '../../src/lib/core/annotations/apply';
import { sceneOf, sizesOf } from '../../src/lib/core/map/scene';
import { layOutTree } from '../../src/lib/core/map/tree';
import { project, type Row } from '../../src/lib/core/view/project';
import { shapeTree } from '../../src/lib/core/view/shape';

export const rowsOf = (nodes: MarkedNode[], isOpen: (node: MarkedNode) => boolean = () => true) =>
  project(shapeTree(nodes, 'nested'), { isOpen });

export function sceneFor(rows: Row[]) {
  const sizes = sizesOf(rows);
  return sceneOf(rows, sizes, layOutTree(sizes));
}
