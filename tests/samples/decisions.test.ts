import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { findQuestion } from '$lib/core/facts/decisions/find';
import { sharedPath } from '../support/shared';
import labels from './decisions.labels.json';

/** Every string under a `text` key in the sample logs, by its digest. */
function sampleTexts() {
  const texts = new Map<string, string>();
  const collect = (key: string, value: unknown) => {
    if (key === 'text' && typeof value === 'string') {
      texts.set(createHash('sha256').update(value.trim()).digest('hex').slice(0, 10), value);
    }
    return value;
  };
  for (const name of readdirSync(sharedPath('samples'), { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.jsonl')) continue;
    for (const line of readFileSync(sharedPath('samples', name), 'utf8').split('\n')) {
      try {
        JSON.parse(line, collect);
      } catch {
        // Some samples have broken lines.
      }
    }
  }
  return texts;
}

it('finds the replies that ask, among model-labelled endings', () => {
  const texts = sampleTexts();
  const all = [...labels.asks, ...labels.doesNotAsk];
  expect(all.filter((key) => !texts.has(key))).toEqual([]);
  const found = (keys: string[]) => keys.filter((key) => findQuestion(texts.get(key)!)).length;
  const [right, wrong] = [found(labels.asks), found(labels.doesNotAsk)];
  console.log(`${all.length} endings, ${labels.asks.length} ask: ${right} found, ${wrong} false.`);
  expect(right / (right + wrong)).toBeGreaterThanOrEqual(0.9);
  expect(right / labels.asks.length).toBeGreaterThanOrEqual(0.8);
});
