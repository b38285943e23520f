import { groupBy } from '../model/groups';
import type { Span } from '../model/session';
import { plural } from '../text/format';
import type { Canvas } from './canvas';
import { groupName, Names } from './names';
import { gather, MOST_CHILDREN } from './runs';
import { nodeAbove } from './totals';

/**
 * Gathers side branches and subagents under group nodes, where one node has too many of them. It
 * has `others` children beside these. Turns go into chapters, and subagents into phases.
 */
export function thinOut(canvas: Canvas, crowd: Span[], others: number): void {
  if (crowd.length + others <= MOST_CHILDREN) return;
  // The later turns of a side branch carry no mark yet, and must not be mixed with its forks.
  const sorts = groupBy(crowd, ({ node }) => (node.kind === 'turn' ? !!node.aside : node.kind));
  const room = Math.max(1, Math.floor((MOST_CHILDREN - others) / sorts.size));
  const names = new Names();
  for (const sort of sorts.values()) {
    const kind = sort[0]?.node.kind === 'turn' ? 'chapter' : 'phase';
    gather(
      sort,
      room,
      () => 0,
      (members, level): Span => {
        const [first, last] = [members[0], members.at(-1)] as [Span, Span];
        const nodes = members.map(({ node }) => node);
        const node = nodeAbove(
          `${first.node.id.split('.', 1)[0]}.more.${level}`,
          first.node.parent,
          kind,
          nodes,
        );
        const [from, to] = [
          first.node.number ?? first.node.turns?.[0],
          last.node.number ?? last.node.turns?.[1],
        ];
        if (from && to) node.turns = [from, to];
        node.aside = first.node.aside;
        node.label = names.take([groupName(nodes)], node.turns?.join('–') ?? 'more');
        node.hint =
          kind === 'phase' ? `${plural(node.subagents ?? 0, 'subagent')}.` : last.node.hint;
        for (const member of nodes) member.parent = node.id;
        // Branches and subagents are no one line of events, so the first member stands for them all.
        const isLine = kind === 'chapter' && !node.aside;
        const events = isLine ? members.flatMap((member) => member.events) : first.events;
        const end = (isLine ? last : first).last;
        canvas.add(node, events, end, first.prompt);
        return { node, events, last: end, prompt: first.prompt };
      },
    );
  }
}
