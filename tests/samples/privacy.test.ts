import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { ClaudeLog } from '../support/claude-log';
import { source, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';
import { KeptLibrary } from '../support/upkeep';

const PLACES: ((text: string) => ClaudeLog)[] = [
  (text) => new ClaudeLog().turn(text),
  (text) => new ClaudeLog().turn('Show it', text),
  (text) => new ClaudeLog().prompt('Show it').run('cat file', text),
  (text) => new ClaudeLog().prompt('Write it').edit('file', 'old', text),
];

const textsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsOf);

it('stores no planted secret and keeps the look-alikes, through the whole import', async () => {
  const { plant, leaks } = await import(pathToFileURL(sharedPath('tools/plant.mjs')).href);
  const count = { secrets: 0, caught: 0, lookAlikes: 0, changed: 0 };
  const cases = [1, 2, 3, 4, 5].flatMap((seed) => plant(seed));
  for (const [index, { text, secret }] of cases.entries()) {
    // A library each, so that no case is caught because another gave its value away.
    const library = new KeptLibrary();
    await library.import([source(`${PLACES[index % PLACES.length](text)}`)]);
    const entries = [...library.chunks.values()].map(({ entries }) => JSON.parse(entries));
    const stored = textsOf([library.content(), entries]).join('\n');
    if (secret === null) {
      count.lookAlikes++;
      if (stored.includes('[REDACTED:')) count.changed++;
    } else {
      count.secrets++;
      expect(stored).toMatch(/(Show|Write) it|Done\./);
      if (!leaks(stored, secret)) count.caught++;
    }
  }
  console.log(count);
  expect(count.caught / count.secrets).toBeGreaterThanOrEqual(0.99);
  expect(count.changed / count.lookAlikes).toBeLessThanOrEqual(0.02);
});

it('restores every real log from a backup as it was stored', async () => {
  const names = readdirSync(sharedPath('samples'), { recursive: true, encoding: 'utf8' });
  const library = new KeptLibrary();
  for (const name of names.filter((name) => /\.(?:jsonl?|txt)$/.test(name)))
    await library.import([sourceAt(sharedPath('samples', name), name)]);
  expect(library.threads.size).toBeGreaterThan(100);
  const restored = new KeptLibrary();
  expect(await restored.restore(await library.backup())).toMatchObject({
    damaged: 0,
    isCut: false,
  });
  const { threads } = restored.content();
  library.content().threads.forEach((thread, index) => expect(threads[index]).toEqual(thread));
});
