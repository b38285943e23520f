import type { BriefRequest } from './request';
import type { MarkedNode } from '../annotations/apply';

/** What the user's annotations adds to the brief of the node at the end of `path`. */
export function annotationsForBrief(
  path: MarkedNode[],
  logged: MarkedNode,
): Pick<BriefRequest, 'node' | 'added' | 'edits'> {
  return {
    node: logged.id,
    added: path
      .slice(path.findIndex(({ id }) => id === logged.id) + 1)
      .map(({ label, mark }) => ({ label, text: mark?.text })),
    // A star or a pick must not change the request, or a downloaded file would count as out of date.
    edits: path.flatMap(({ id, mark }) =>
      mark && !mark.added && (mark.label ?? mark.text) !== undefined
        ? { node: id, label: mark.label, text: mark.text }
        : [],
    ),
  };
}
