import { childrenByParent, type MarkedNode } from '../annotations/apply';
import { baseName } from '../text/format';

export type SubagentMode = 'nested' | 'flattened' | 'hidden';

/** The tree as views draw it. A node's `parent` here is the one that it is drawn under. */
export interface Shape {
  root: MarkedNode | undefined;
  byId: Map<string, MarkedNode>;
  children: Map<string, MarkedNode[]>;
  /** By turn: the side branches that left it. They stay in view when its steps are folded. */
  branches: Map<string, MarkedNode[]>;
}

const SMALLEST_GROUP = 3;

function arrangeSubagents(nodes: MarkedNode[], mode: SubagentMode): MarkedNode[] {
  if (mode === 'nested') return nodes;
  const subagents = new Map<string | null, MarkedNode>();
  const arranged: MarkedNode[] = [];
  for (const node of nodes) {
    const above = subagents.get(node.parent);
    if (mode === 'hidden') {
      if (above || node.kind === 'subagent') subagents.set(node.id, node);
      else arranged.push(node);
      continue;
    }
    const lifted = above ? { ...node, parent: above.parent } : node;
    if (node.kind === 'subagent') subagents.set(node.id, lifted);
    arranged.push(lifted);
  }
  return arranged;
}

const soleFile = (node: MarkedNode | undefined): string | undefined =>
  node?.kind === 'work' && node.files?.length === 1 && !node.trouble && !node.commits
    ? node.files[0]
    : undefined;

function groupOf(first: MarkedNode, steps: MarkedNode[], file: string): MarkedNode {
  const total = (count: (step: MarkedNode) => number | undefined): number =>
    steps.reduce((sum, step) => sum + (count(step) ?? 0), 0);
  return {
    id: `${first.id}.group`,
    parent: first.parent,
    kind: 'work',
    meaning: 'edit',
    label: `Worked on ${baseName(file)}`,
    hint: `${steps.length} steps`,
    aside: first.aside,
    start: first.start,
    end: steps.at(-1)?.end,
    workedMs: total((step) => step.workedMs),
    calls: total((step) => step.calls),
    failed: total((step) => step.failed),
    added: total((step) => step.added),
    removed: total((step) => step.removed),
    files: [file],
    members: steps.map((step) => step.id),
  };
}

/** Puts each run of steps that changed the same one file under a node of its own. */
function groupRepeatedWork({ byId, children }: Shape): void {
  for (const [parent, siblings] of [...children]) {
    if (siblings.length < SMALLEST_GROUP) continue;
    const grouped: MarkedNode[] = [];
    for (let start = 0, first = siblings[0]; first; first = siblings[start]) {
      const file = soleFile(first);
      let end = start + 1;
      while (file && soleFile(siblings[end]) === file) end++;
      if (file && end - start >= SMALLEST_GROUP) {
        const run = siblings.slice(start, end);
        const group = groupOf(first, run, file);
        const steps = run.map((step) => ({ ...step, parent: group.id }));
        for (const node of [group, ...steps]) byId.set(node.id, node);
        children.set(group.id, steps);
        grouped.push(group);
        start = end;
      } else {
        grouped.push(first);
        start++;
      }
    }
    children.set(parent, grouped);
  }
}

/** A turn off the main line, or a chapter that gathers many of those. */
export const isSideBranch = ({ kind, aside }: MarkedNode): boolean =>
  !!aside && (kind === 'turn' || kind === 'chapter');

function findBranches({ byId, branches }: Shape): void {
  for (const node of byId.values()) {
    if (!isSideBranch(node)) continue;
    let above = byId.get(node.parent ?? '');
    if (above?.kind === 'chapter') continue;
    while (above && above.kind !== 'turn' && above.kind !== 'subagent')
      above = byId.get(above.parent ?? '');
    if (above?.kind !== 'turn') continue;
    const known = branches.get(above.id);
    if (known) known.push(node);
    else branches.set(above.id, [node]);
  }
}

const made = new WeakMap<MarkedNode[], Partial<Record<SubagentMode, Shape>>>();

/** `marked` is in depth-first order, so steps lifted out of a subagent come right after it. */
function makeShape(marked: MarkedNode[], subagents: SubagentMode): Shape {
  const nodes = arrangeSubagents(marked, subagents);
  const byId = new Map<string, MarkedNode>();
  for (const node of nodes) byId.set(node.id, node);
  const shape = { root: nodes[0], byId, children: childrenByParent(nodes), branches: new Map() };
  groupRepeatedWork(shape);
  findBranches(shape);
  return shape;
}

/** A shape is kept with its nodes, so a large one can be made a task before it is drawn. */
export function shapeTree(marked: MarkedNode[], subagents: SubagentMode): Shape {
  const shapes = made.get(marked) ?? {};
  made.set(marked, shapes);
  return (shapes[subagents] ??= makeShape(marked, subagents));
}

/** The node and all above it, root first. */
export function pathTo(byId: Map<string, MarkedNode>, id: string | undefined): MarkedNode[] {
  const path: MarkedNode[] = [];
  for (let node = byId.get(id ?? ''); node; node = byId.get(node.parent ?? '')) path.push(node);
  return path.reverse();
}
