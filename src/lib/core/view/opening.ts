import type { MarkedNode } from '../annotations/apply';
import { isClientCommand } from './badges';
import { project, type Row } from './project';
import type { Shape } from './shape';

/** A window that is emptier than this is better filled, even if the tree then runs past its end. */
const LEAST_FILLED = 0.6;
const MOST_FILLED = 1.2;
const MOST_TRIES = 60;

const tellsStory = (node: MarkedNode): boolean =>
  ['chapter', 'turn', 'phase'].includes(node.kind) && !node.aside && !isClientCommand(node);

const CALLS_A_COMMIT = 20;
const weightOf = ({ calls, commits = [] }: MarkedNode): number =>
  calls + CALLS_A_COMMIT * commits.length;

/**
 * Which nodes to unfold so that a log fills a window. `filled` gives the share of the window that
 * some rows take. Chapters and phases show before steps do, and more work before less.
 */
export function openingFolds(shape: Shape, filled: (rows: Row[]) => number): Map<string, boolean> {
  const folds = new Map<string, boolean>();
  const rowsNow = (): Row[] => project(shape, { isOpen: ({ id }) => folds.get(id) === true });
  const holdsStory = ({ node }: Row): boolean => !!shape.children.get(node.id)?.some(tellsStory);
  let rows = rowsNow();
  let share = filled(rows);
  while (folds.size < MOST_TRIES) {
    const [next] = rows
      .filter(({ node, foldable }) => foldable && tellsStory(node) && !folds.has(node.id))
      .sort((a, b) => +holdsStory(b) - +holdsStory(a) || weightOf(b.node) - weightOf(a.node));
    const isSparse = share < LEAST_FILLED;
    if (!next || (!isSparse && !holdsStory(next))) break;
    folds.set(next.node.id, true);
    const unfolded = rowsNow();
    const fuller = filled(unfolded);
    if (isSparse || fuller <= MOST_FILLED) [rows, share] = [unfolded, fuller];
    else folds.set(next.node.id, false);
  }
  for (const { id, kind } of shape.byId.values())
    if (kind === 'chapter' && !folds.has(id)) folds.set(id, false);
  return folds;
}
