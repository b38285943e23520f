import type { MarkedNode } from '../annotations/apply';
import type { Outgoing } from '../outgoing/outgoing';
import { oneLine, shorten } from '../text/shorten';
import { factLine, badgesOf } from '../view/badges';
import { findMatches, NO_FILTERS } from '../view/filter';
import { project, type Row } from '../view/project';
import { shapeTree } from '../view/shape';
import { handleOf, nodeNamed } from './names';
import { moreLines, pageOf } from './page';
import type { Input } from './schemas';

const LONGEST_CONTENT = 2000;
const DEEPEST = 20;

function rowsUnder(rows: Row[], top: MarkedNode): Row[] {
  const start = rows.findIndex(({ node }) => node.id === top.id);
  const depth = rows[start]?.depth;
  if (depth === undefined) return [];
  const end = rows.findIndex((row, at) => at > start && row.depth <= depth);
  return rows.slice(start, end < 0 ? undefined : end);
}

/** Indented, without strokes or columns: a page stands alone and costs few tokens. */
function lineOf(row: Row): string {
  const { number, id, kind, label, mark } = row.node;
  const facts = factLine(badgesOf(row));
  return [
    '  '.repeat(Math.min(row.depth, DEEPEST)) + (number ?? `[${kind} ${id}]`),
    mark?.star && '★',
    label,
    facts && `(${facts})`,
    mark?.text && `: ${oneLine(mark.text, 300)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function recordOf(row: Row): object {
  const { id, number, kind, label, aside, mark } = row.node;
  return {
    id,
    number,
    parent: row.parent && handleOf(row.parent.node),
    kind,
    label,
    aside,
    starred: mark?.star,
    facts: factLine(badgesOf(row)) || undefined,
    content: mark?.text && shorten(mark.text, LONGEST_CONTENT),
    summary_by_model: mark?.byModel?.summary,
  };
}

export function describeTree({ nodes }: Outgoing<'agent'>, input: Input<'get_tree'>): string {
  const shape = shapeTree(nodes, 'nested');
  const promptsOnly = !!input.prompts_only;
  const matches = findMatches(shape, { ...NO_FILTERS, text: input.filter ?? '', promptsOnly });
  const isOpen = ({ id }: MarkedNode): boolean => matches?.above.has(id) ?? true;
  const all = project(shape, { isOpen, matches, promptsOnly });
  const rows =
    input.node === undefined ? all : rowsUnder(all, nodeNamed(nodes, String(input.node)));
  if (input.format === 'json') {
    const { items, ...rest } = pageOf(rows, input, recordOf);
    return JSON.stringify({ nodes: items, ...rest });
  }
  if (!rows.length || matches?.found.size === 0) return 'No node passes the filter.';
  const page = pageOf(rows, input, lineOf);
  return page.items.join('\n') + moreLines(page) || `There are only ${page.total} lines.`;
}
