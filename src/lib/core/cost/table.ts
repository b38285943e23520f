/** The bundled prices. The package is large, so reach this file only by `import()`. */

import { calcPrice, type ModelPrice, type PriceCalculation } from '@pydantic/genai-prices';
import { HOUR } from '../model/hours';
import type { Price, PriceTable } from './price-list';

/** Gateways wrap a model's name: "anthropic/claude-…", "us.anthropic.claude-…-v1:0", "claude-…@2025…". */
const bareName = (model: string): string =>
  model.replace(/^.*\/|^(?:[a-z]+\.)?anthropic\./, '').replace(/-v\d:\d$|@\d{8}$/, '');

function lookUp(model: string, time: number | undefined): PriceCalculation | null {
  const timestamp = time === undefined ? undefined : new Date(time);
  return (
    calcPrice({}, model, { timestamp }) ??
    calcPrice({}, bareName(model), { timestamp }) ??
    (model.includes('/') ? calcPrice({}, model, { timestamp, providerId: 'openrouter' }) : null)
  );
}

/** For how long a price found for the model holds. Some change on a date, a few with the time of day. */
function steadinessOf(found: PriceCalculation | null): number {
  const prices = found?.model.prices;
  if (!Array.isArray(prices)) return Infinity;
  return prices.some(({ constraint }) => constraint?.type === 'time_of_date') ? HOUR : 24 * HOUR;
}

/** A look-up takes some 70 µs, and a library asks tens of thousands of times. */
const known = new Map<string, { holdsFor: number; prices: Map<number, ModelPrice | undefined> }>();

function pricesAt(model: string, time = Date.now()): ModelPrice | undefined {
  let found = known.get(model);
  if (!found)
    known.set(model, (found = { holdsFor: steadinessOf(lookUp(model, time)), prices: new Map() }));
  const stretch = Math.floor(time / found.holdsFor);
  if (!found.prices.has(stretch)) found.prices.set(stretch, lookUp(model, time)?.model_price);
  return found.prices.get(stretch);
}

export const bundledPrice: PriceTable = (model, context, time): Price | undefined => {
  const prices = pricesAt(model, time);
  const rate = (name: string): number | undefined => {
    const price = prices?.[name];
    if (typeof price !== 'object') return price;
    return price.tiers.findLast(({ start }) => context > start)?.price ?? price.base;
  };
  const [input, output] = [rate('input_mtok'), rate('output_mtok')];
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    output,
    cacheRead: rate('cache_read_mtok'),
    cacheWrite: rate('cache_write_mtok'),
    cacheWriteHour: rate('cache_write_1h_mtok'),
  };
};
