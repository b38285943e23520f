import { readdirSync } from 'node:fs';

export const FIXTURE_LOGS = readdirSync('tests/fixtures/logs', {
  recursive: true,
  encoding: 'utf8',
})
  .filter((name) => /\.jsonl?$/.test(name))
  .map((name) => `tests/fixtures/logs/${name}`)
  .sort();
