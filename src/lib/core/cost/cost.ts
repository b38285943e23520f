import { oneLine } from '../text/shorten';
import type { Charge, Gap } from './price-list';

export interface Cost {
  /** The part that is known. Absent if none is: unknown is never zero. */
  usd?: number;
  /** Some of `usd` comes from a price and not from the log. */
  isEstimate: boolean;
  /** Why `usd` leaves something out. */
  gaps: Gap[];
  /** The models that need a price. */
  unpriced: string[];
}

export function costOf(charges: Charge[]): Cost {
  const cost: Cost = { isEstimate: false, gaps: [], unpriced: [] };
  for (const { usd, isEstimate, gap, model } of charges) {
    if (usd !== undefined) cost.usd = (cost.usd ?? 0) + usd;
    if (isEstimate) cost.isEstimate = true;
    if (gap && !cost.gaps.includes(gap)) cost.gaps.push(gap);
    if (gap === 'price' && model && !cost.unpriced.includes(model)) cost.unpriced.push(model);
  }
  return cost;
}

const CENTS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });

export function formatUsd(usd: number): string {
  if (usd > 0 && usd < 0.005) return '<$0.01';
  return usd < 1000 ? CENTS.format(usd) : CENTS.format(Math.round(usd)).slice(0, -3);
}

/** "$1.20", or "$1.20+" where something is left out. Empty where nothing is known. */
export const formatCost = ({ usd, gaps }: Cost): string =>
  usd === undefined ? '' : formatUsd(usd) + (gaps.length ? '+' : '');

/** What a gap leaves out, to follow "leaves out". */
export function describeGap(gap: Gap, { unpriced }: Cost): string {
  // A model's name is the log's text, and could hold a mark that turns the sentence round.
  const models = unpriced.slice(0, 3).map((model) => oneLine(model, 80));
  const more = unpriced.length > 3 ? ` and ${unpriced.length - 3} more` : '';
  return {
    price: `calls to ${models.join(', ')}${more} (no known price)`,
    split: 'calls whose tokens are not stored by kind (importing the log again may add them)',
    tokens: 'calls whose tokens or model the log does not record',
    subagents: 'subagents whose logs were not imported',
  }[gap];
}

/** Where a cost comes from and what it leaves out, in sentences. */
export function explainCost(cost: Cost): string {
  const gaps = cost.gaps.map((gap) => describeGap(gap, cost)).join('; ');
  if (cost.usd === undefined) return gaps && `The cost is unknown: it has ${gaps}.`;
  const source = cost.isEstimate ? 'An estimate at API prices.' : 'As the agent logged it.';
  return gaps ? `${source} It leaves out ${gaps}.` : source;
}
