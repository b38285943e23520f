import type { TreeNode } from '../model/tree';

const RANGE = /^(\d+)[-–](\d+)$/;

/** The nodes that a list like "3, 5-8, 9.2" names, and the parts of it that name none. */
export function parseNumbers(
  list: string,
  nodes: TreeNode[],
): { nodes: string[]; unknown: string[] } {
  const parts = list.replace(/ ?([-–]) ?/g, '$1').match(/[^\s,;]+/g) ?? [];
  const unknown: string[] = [];
  const named = parts.flatMap((part) => {
    const [, first, last] = RANGE.exec(part) ?? [];
    const found = nodes.filter(({ kind, number }) =>
      first
        ? kind === 'turn' && Number(number) >= Number(first) && Number(number) <= Number(last)
        : number === part,
    );
    if (!found.length) unknown.push(part);
    return found.map(({ id }) => id);
  });
  return { nodes: [...new Set(named)], unknown };
}
