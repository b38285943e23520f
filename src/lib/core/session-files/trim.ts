import { estimateTokens } from '../text/tokens';
import type { Item } from './message';
import type { FileWording } from './wording';

/** Leaves a window of 200,000 tokens room for the agent's own instructions and for new work. */
export const HISTORY_TOKENS = 120_000;
/** The newest items that take this share of the budget give way last. */
const RECENT_SHARE = 0.25;
const TOKENS_PER_ITEM = 20;

interface Pass {
  kinds: Item['kind'][];
  /** The most characters that each text keeps. Without it, the item goes. */
  keep?: number;
  recentToo?: true;
}

/** What gives way, in order. Each pass starts with the oldest, and stops once the history fits. */
const PASSES: Pass[] = [
  { kinds: ['tool'], keep: 20_000, recentToo: true },
  { kinds: ['tool'], keep: 400 },
  { kinds: ['user', 'assistant', 'summary'], keep: 40_000, recentToo: true },
  { kinds: ['tool'] },
  { kinds: ['assistant'] },
  { kinds: ['user'], keep: 2000 },
  { kinds: ['user'] },
];

/** A longer text is far past the budget whatever it holds, so its start stands for all of it. */
const LONGEST_COUNTED = 10 * HISTORY_TOKENS;

function costOf(item: Item): number {
  const text = item.kind === 'tool' ? JSON.stringify(item.input) + item.output : item.text;
  const times = Math.max(1, text.length / LONGEST_COUNTED);
  return TOKENS_PER_ITEM + Math.ceil(times * estimateTokens(text.slice(0, LONGEST_COUNTED)));
}

function shortened(item: Item, keep: number, words: FileWording): Item {
  const ends = (text: string): string => {
    if (text.length <= keep + 100) return text;
    const head = Math.ceil(keep * 0.7);
    return `${text.slice(0, head)}\n${words.trimmed(text.length - keep)}\n${text.slice(head - keep)}`;
  };
  if (item.kind !== 'tool') return { ...item, text: ends(item.text) };
  const input = JSON.parse(JSON.stringify(item.input), (_, value: unknown) =>
    typeof value === 'string' ? ends(value) : value,
  );
  return { ...item, input, output: ends(item.output) };
}

interface Trimmed {
  items: Item[];
  tokens: number;
  shortened: number;
  dropped: number;
}

export function trim(items: Item[], budget: number, words: FileWording): Trimmed {
  const slots = items.map((item) => ({ item, cost: costOf(item), cut: false, gone: false }));
  let tokens = slots.reduce((sum, { cost }) => sum + cost, 0);
  for (const { kinds, keep, recentToo } of PASSES) {
    let recent = 0;
    const lastOld = slots.findLastIndex(({ cost }) => (recent += cost) > budget * RECENT_SHARE);
    for (const slot of recentToo ? slots : slots.slice(0, lastOld + 1)) {
      if (tokens <= budget) break;
      if (slot.gone || !kinds.includes(slot.item.kind)) continue;
      const item = keep ? shortened(slot.item, keep, words) : undefined;
      const cost = item ? costOf(item) : 0;
      if (cost >= slot.cost) continue;
      tokens -= slot.cost - cost;
      Object.assign(slot, item ? { item, cost, cut: true } : { cost, gone: true });
    }
  }
  const kept = slots.filter(({ gone }) => !gone);
  return {
    items: kept.map(({ item }) => item),
    tokens,
    shortened: kept.filter(({ cut }) => cut).length,
    dropped: slots.length - kept.length,
  };
}
