import { groupBy } from '../model/groups';
import type { LinkedEvent, Span } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';

/** The nodes of a tree while it is being built. Siblings keep the order in which they are added. */
export class Canvas {
  readonly spans = new Map<string, Span>();

  private recording?: Span[];

  add(node: TreeNode, events: LinkedEvent[], last?: LinkedEvent, prompt?: LinkedEvent): TreeNode {
    const span = { node, events, last, prompt };
    this.spans.set(node.id, span);
    this.recording?.push(span);
    return node;
  }

  /** The spans that `draw` adds. */
  record(draw: () => void): Span[] {
    const spans = (this.recording = []);
    draw();
    this.recording = undefined;
    return spans;
  }

  /** Parents before children. A side branch's mark goes to all that hangs from it. */
  nodes(): TreeNode[] {
    const children = groupBy(
      Array.from(this.spans.values(), (span) => span.node),
      (node) => node.parent,
    );
    const ordered: TreeNode[] = [];
    const stack = [this.spans.get(ROOT_ID)?.node];
    for (let node = stack.pop(); node; node = stack.pop()) {
      ordered.push(node);
      for (const child of children.get(node.id)?.reverse() ?? []) {
        if (node.aside && !child.aside) child.aside = node.aside;
        stack.push(child);
      }
    }
    return ordered;
  }
}
