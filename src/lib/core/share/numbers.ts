import type { TreeNode } from '../model/tree';

const RANGE = /^((?:\d+\.)*)(\d+)[-–]\1?(\d+)$/;

/** The nodes that one item of a list names: "3", "5-8", "9.2", or the steps "9.2-9.7". */
function named(item: string, nodes: TreeNode[]): TreeNode[] {
  const [, above = '', first, last] = RANGE.exec(item) ?? [];
  if (!first) return nodes.filter(({ number }) => number === item);
  const steps = [above + first, above + last].join();
  const phase = nodes.find((node) => node.steps?.join() === steps);
  if (phase) return [phase];
  return nodes.filter(({ number }) => {
    const own = number?.startsWith(above) ? number.slice(above.length) : '';
    return /^\d+$/.test(own) && Number(own) >= Number(first) && Number(own) <= Number(last);
  });
}

/** The nodes that a list like "3, 5-8, 9.2" names, and the parts of it that name none. */
export function parseNumbers(
  list: string,
  nodes: TreeNode[],
): { nodes: string[]; unknown: string[] } {
  const items = list.replace(/ ?([-–]) ?/g, '$1').match(/[^\s,;]+/g) ?? [];
  const unknown: string[] = [];
  const ids = items.flatMap((item) => {
    const found = named(item, nodes);
    if (!found.length) unknown.push(item);
    return found.map(({ id }) => id);
  });
  return { nodes: [...new Set(ids)], unknown };
}
