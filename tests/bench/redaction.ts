import { readFileSync } from 'node:fs';
import { Redactor } from '../../src/lib/core/redact/redactor';
import { RULES } from '../../src/lib/core/redact/search';
import { sharedPath } from '../support/shared';
import { median, note } from './harness';

const SIZE = 2e6;

function time(text: string, runs: number) {
  const once = () => {
    const start = performance.now();
    new Redactor().text(text);
    return performance.now() - start;
  };
  return median(Array.from({ length: runs }, once));
}

const repeated = (unit: string, size: number) => Buffer.alloc(size, unit).toString();

/** Every trigger of every rule, repeated, beside the same amount of a real log's text. */
export async function benchRedaction() {
  const texts: string[] = [];
  for (const line of readFileSync(sharedPath('samples/pi/pi-mono/before-compaction.jsonl'), 'utf8')
    .trim()
    .split('\n')) {
    JSON.parse(line, (key, value) => (key === 'text' && texts.push(value), value));
  }
  const ordinary = time(repeated(texts.join('\n'), SIZE), 9);
  const units = [...new Set(RULES.flatMap(({ triggers }) => triggers))].flatMap((trigger) => [
    trigger,
    `${trigger} `,
    `${trigger}=`,
  ]);
  // A short sample finds the slow ones, which then run at full size.
  const slowest = [...units, '\\n', '%41', '\x1b[m', '[REDACTED:']
    .map((unit) => ({ unit, ms: time(repeated(unit, SIZE / 50), 3) }))
    .sort((a, b) => b.ms - a.ms)
    .slice(0, 8)
    .map(({ unit }) => ({ unit, ms: time(repeated(unit, SIZE), 3) }))
    .sort((a, b) => b.ms - a.ms);
  note('Redacting ordinary text', `${Math.round(SIZE / 1000 / ordinary)} MB/s`);
  for (const { unit, ms } of slowest.slice(0, 3)) {
    note(
      `2 MB of ${JSON.stringify(unit)}`,
      `${(ms / ordinary).toFixed(1)} times ordinary`,
      'goal 10',
    );
  }
}
