import type { LinkedEvent, Span } from '../model/session';
import { SHARED_TREE } from '../model/shared';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { oneLine } from '../text/shorten';
import type { Canvas } from './canvas';
import type { Joined } from './join';
import { nodeOver } from './totals';
import { walk } from './turns';

/** Longer than any label of ours. A file from elsewhere may hold anything. */
const LONGEST_LABEL = 1200;

function tidied(node: TreeNode): TreeNode {
  const line = (text: string | undefined): string | undefined =>
    text && oneLine(text, LONGEST_LABEL);
  const { label, hint, bookmark } = node;
  return { ...node, label: line(label) ?? '', hint: line(hint), bookmark: line(bookmark) };
}

/** A phase, turn or subagent holds its steps' events, and a chapter its turns'. Side branches keep theirs. */
function holderOf({ node }: Span, spans: Map<string, Span>): Span | undefined {
  const above = spans.get(node.parent ?? '');
  const kind = above?.node.kind;
  if (node.kind === 'turn' || node.kind === 'chapter')
    return kind === 'chapter' ? above : undefined;
  if (node.id.endsWith('.agent')) return undefined;
  return kind === 'turn' || kind === 'subagent' || kind === 'phase' ? above : undefined;
}

/** More than the phases and chapters above any step of ours. A file from elsewhere may nest deeper. */
const MOST_HOLDERS = 16;

/** Draws the nodes that came with a shared tree, gives each its events, and returns the root. */
export function drawShared(canvas: Canvas, { threads, events }: Joined): TreeNode {
  const { spans } = canvas;
  const root = canvas.add(nodeOver(ROOT_ID, null, 'session', []), []);
  for (const { node, event = '' } of threads[0].drawn)
    canvas.add(tidied(node), [], events.get(event));

  const own = [...events.values()].filter(({ thread }) => thread.format === SHARED_TREE);
  for (const event of walk(own.filter(({ before }) => !before))) {
    if (event.thread.format !== SHARED_TREE) continue;
    let span = spans.get(event.entry.node ?? '');
    event.node = span?.node.id;
    for (let count = 0; span && count < MOST_HOLDERS; count++) {
      // A step that started a subagent holds the call, not the subagent's own events.
      if ((span.events[0] ?? event).thread !== event.thread) break;
      span.events.push(event);
      span = event.entry.kind === 'topic' ? undefined : holderOf(span, spans);
    }
  }

  for (const span of spans.values()) {
    const opensItself = span.node.kind === 'turn' || span.node.kind === 'chapter';
    const first: LinkedEvent | undefined = span.events[0];
    if (!opensItself) span.prompt = spans.get(span.node.parent ?? '')?.prompt;
    else if (first?.entry.kind === 'prompt') span.prompt = first;
  }
  return spans.get(ROOT_ID)?.node ?? root;
}
