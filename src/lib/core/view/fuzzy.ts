import { go } from 'fuzzysort';
import type { TreeNode } from '../model/tree';

export interface Scored<Item> {
  item: Item;
  /** 1 for the very text. */
  score: number;
}

const WEAKEST_SCORE = 0.3;
/** Scoring costs far more than finding candidates, so a huge tree offers only this many. */
const MOST_CANDIDATES = 2000;

/** The best matches first. */
export function fuzzy<Item>(
  items: Item[],
  key: (item: Item) => string,
  query: string,
  limit: number,
): Scored<Item>[] {
  const results = go(query, items, { key, limit, threshold: WEAKEST_SCORE });
  return results.map(({ obj, score }) => ({ item: obj, score }));
}

function holdsInOrder(text: string, letters: string): boolean {
  let at = 0;
  for (const letter of letters) if (!(at = text.indexOf(letter, at) + 1)) return false;
  return true;
}

function likeliest<Node extends TreeNode>(nodes: Node[], query: string): Node[] {
  const words = query.toLowerCase().split(/\s+/);
  const tiers: Node[][] = [[], [], [], []];
  for (const node of nodes) {
    const label = node.label.toLowerCase();
    if (!words.every((word) => holdsInOrder(label, word))) continue;
    const scattered = !words.every((word) => label.includes(word));
    // What the person said comes before what the agent did.
    const step = node.kind === 'work' || node.kind === 'reply';
    tiers[2 * Number(scattered) + Number(step)]?.push(node);
  }
  return tiers.flat().slice(0, MOST_CANDIDATES);
}

/** Nodes by a rough form of their label. */
export function findNodes<Node extends TreeNode>(
  nodes: Node[],
  query: string,
  limit: number,
): Scored<Node>[] {
  const candidates = nodes.length > MOST_CANDIDATES ? likeliest(nodes, query) : nodes;
  return fuzzy(candidates, ({ label }) => label, query, limit);
}
