import type { Mark } from '../model/mark';
import type { TreeNode } from '../model/tree';
import { applyMarks } from './apply';
import { marksAsShown, placeMarks } from './placement';

export interface PickedNode extends Pick<TreeNode, 'id' | 'number' | 'label'> {
  mark: Mark;
}

/** The starred and picked nodes in reading order, with the numbers and labels that they have now. */
export const pickedNodes = (nodes: TreeNode[], marks: Mark[]): PickedNode[] =>
  applyMarks(nodes, marksAsShown(marks, placeMarks(nodes, marks))).flatMap(
    ({ id, number, label, mark }) => (mark?.star || mark?.picks ? { id, number, label, mark } : []),
  );
