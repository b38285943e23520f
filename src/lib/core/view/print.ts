import type { MarkedNode } from '../annotations/apply';
import type { Matches } from './filter';
import type { Row } from './project';

type IsOpen = (node: MarkedNode) => boolean;

const STORY = new Set(['chapter', 'turn', 'topic', 'branch', 'insight']);

/** Every turn and every match, whatever is folded, with the steps that the user unfolded. */
export function rowsToPrint(
  project: (isOpen: IsOpen) => Row[],
  isOpen: IsOpen,
  matches?: Matches,
): Row[] {
  const leadsOn = ({ kind, aside }: MarkedNode): boolean =>
    kind === 'turn' ? !!aside : STORY.has(kind);
  const shows: IsOpen = (node) => isOpen(node) || !!matches?.above.has(node.id);
  const left = new Set<Row | undefined>();
  return project((node) => shows(node) || leadsOn(node)).filter((row) => {
    const { parent, node } = row;
    // A side branch was opened here for its later turns, not for its steps.
    const isFolded = parent?.node.kind === 'turn' && !STORY.has(node.kind) && !shows(parent.node);
    if (isFolded || left.has(parent)) left.add(row);
    return !left.has(row);
  });
}
