import { readFileSync, writeFileSync } from 'node:fs';
import { Redactor } from '../../src/lib/core/redact/redactor';
import { RULES } from '../../src/lib/core/redact/search';
import { ClaudeLog } from '../support/claude-log';
import { sharedPath } from '../support/shared';
import { input, median, note, timeImport, withApp } from './harness';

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

/** The import of a log in which a command printed the text. */
async function timeAsOutput(text: string) {
  const path = await input('output.jsonl', () => {});
  writeFileSync(path, String(new ClaudeLog().prompt('Show it').run('cat notes', text)));
  return (await withApp((page) => timeImport(page, path))).whole;
}

/** Every trigger of every rule, repeated, beside the same amount of a real log's text. */
export async function benchRedaction() {
  const texts: string[] = [];
  for (const line of readFileSync(sharedPath('samples/pi/pi-mono/before-compaction.jsonl'), 'utf8')
    .trim()
    .split('\n')) {
    JSON.parse(line, (key, value) => (key === 'text' && texts.push(value), value));
  }
  const text = repeated(texts.join('\n'), SIZE);
  const ordinary = time(text, 9);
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
  const ordinaryImport = await timeAsOutput(text);
  for (const { unit, ms } of slowest.slice(0, 3)) {
    const name = `2 MB of ${JSON.stringify(unit)}`;
    const imported = (await timeAsOutput(repeated(unit, SIZE))) / ordinaryImport;
    note(`${name}: redactor alone`, `${(ms / ordinary).toFixed(1)} times ordinary`, 'goal 10');
    note(`${name}: import`, `${imported.toFixed(1)} times ordinary`, 'goal 10');
  }
}
