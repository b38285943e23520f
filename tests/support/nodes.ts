import type { NodeKind, TreeNode } from '../../src/lib/core/model/tree';

type Sketch = [id: string, parent: string, kind: NodeKind, more?: Partial<TreeNode>];

/** A tree under the root 'session'. Each node is labelled with its id. */
export function treeOf(...sketches: Sketch[]): TreeNode[] {
  const blank = { calls: 0, failed: 0 };
  return [
    { ...blank, id: 'session', parent: null, kind: 'session', label: 'session' },
    ...sketches.map(([id, parent, kind, more]) => ({
      ...blank,
      id,
      parent,
      kind,
      label: id,
      ...more,
    })),
  ];
}
