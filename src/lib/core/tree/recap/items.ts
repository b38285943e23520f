/** What all sections of the summary are made from. */

import type { RecapItem } from '../../model/recap';
import { nodeShowing, type LinkedEvent, type Session } from '../../model/session';
import { ROOT_ID, type TreeNode } from '../../model/tree';
import { fitted } from '../../text/sentences';
import type { Course } from '../course';
import { heaviest } from '../names';

export const LINE_LENGTH = 120;
export const QUOTE_LENGTH = 100;

export interface Story {
  session: Session;
  course: Course;
  /** The turns of the live branch, without hidden ones. */
  turns: TreeNode[];
}

export const quoted = (text: string, length = QUOTE_LENGTH): string => `“${fitted(text, length)}”`;

export const itemAt = ({ id, number, steps, turns }: TreeNode, text: string): RecapItem => ({
  text,
  node: id,
  at: number ?? (steps ?? turns)?.join('–'),
});

export function itemFor({ session }: Story, event: LinkedEvent, text: string): RecapItem {
  const node = session.spans.get(nodeShowing(event) ?? '')?.node;
  return node ? itemAt(node, text) : { text, node: ROOT_ID };
}

/** A turn's events, without the steps after a point that the user went back to. */
export const eventsOf = ({ session: { spans } }: Story, { id }: TreeNode): LinkedEvent[] =>
  spans.get(id)?.events.filter(({ node = id }) => !spans.get(node)?.node.aside) ?? [];

/** The order of the last words that tell of a step which no call shows, such as "I merged it". */
export const lastSaid = ({ course }: Story, words: RegExp, byAgent = false): number =>
  course.line.findLast(({ entry: { kind, gist, outcome = '' } }) =>
    kind === 'prompt' ? words.test(gist) : byAgent && words.test(outcome),
  )?.order ?? -1;

/** The user spoke to the agent, and not to the client or the shell. */
export const isSpoken = ({ input }: TreeNode): boolean => input !== 'local' && input !== 'shell';

/** The heaviest item of each of `count` equal stretches, so that no part of a session is missed. */
export function spread<Item>(items: Item[], count: number, weigh: (item: Item) => number): Item[] {
  if (items.length <= count) return items;
  const edge = (index: number): number => Math.round((index * items.length) / count);
  return Array.from({ length: count }, (_, index) =>
    heaviest(items.slice(edge(index), edge(index + 1)), 1, weigh),
  ).flat();
}

/** Marks all but the first `count` items as minor. */
export const leading = (items: RecapItem[], count: number): RecapItem[] =>
  items.map((item, index) => (index < count ? item : { ...item, minor: true }));
