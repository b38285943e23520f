import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { Redactor } from '$lib/core/redact/redactor';
import { MemoryLibrary, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';

it('catches planted secrets and keeps their look-alikes', async () => {
  const { plant, leaks } = await import(pathToFileURL(sharedPath('tools/plant.mjs')).href);
  const count = { secrets: 0, caught: 0, lookAlikes: 0, changed: 0 };
  for (const { text, secret } of [1, 2, 3, 4, 5].flatMap((seed) => plant(seed))) {
    const redacted = new Redactor().text(text);
    count[secret === null ? 'lookAlikes' : 'secrets']++;
    if (secret === null ? redacted !== text : !leaks(redacted, secret)) {
      count[secret === null ? 'changed' : 'caught']++;
    }
  }
  console.log(count);
  expect(count.caught / count.secrets).toBeGreaterThanOrEqual(0.99);
  expect(count.changed / count.lookAlikes).toBeLessThanOrEqual(0.02);
});

/** The vendors' encrypted reasoning and call handles, which no reader keeps. */
const OPAQUE =
  /^(?:(?:thinking|thought|text)S|s)ignature$|^(?:encrypted_?[cC]ontent|reasoningOpaque|apiCallId)$/;

const files = readdirSync(sharedPath('samples'), { recursive: true, encoding: 'utf8' }).filter(
  (name) => /\.(?:jsonl?|txt)$/.test(name),
);

function textsOf(content: string) {
  const texts: string[] = [];
  const collect = (json: string) => {
    try {
      JSON.parse(json, (key, value) => {
        if (typeof value === 'string' && !OPAQUE.test(key)) texts.push(value);
        return value;
      });
      return true;
    } catch {
      return false;
    }
  };
  if (!collect(content)) {
    for (const line of content.split('\n')) if (!collect(line)) texts.push(line);
  }
  return texts;
}

it('takes nothing from the real logs, which hold no secret', () => {
  expect(files.length).toBeGreaterThan(200);
  const changed = files.flatMap((name) => {
    const redactor = new Redactor();
    for (const text of textsOf(readFileSync(sharedPath('samples', name), 'utf8')))
      redactor.text(text);
    return Object.keys(redactor.numbers).map((kind) => `${name}: ${kind}`);
  });
  expect(changed).toEqual([]);
});

it('stores none of the vendors’ encrypted fields, and no placeholder', async () => {
  const library = new MemoryLibrary();
  const opaque = new Map<string, string>();
  for (const name of files) {
    const path = sharedPath('samples', name);
    for (const [, key, value] of readFileSync(path, 'utf8').matchAll(/"(\w+)": ?"([\w+/=-]{40})/g))
      if (OPAQUE.test(key)) opaque.set(value.slice(-24), key);
    await library.import([sourceAt(path, name)]);
  }
  expect(new Set(opaque.values()).size).toBeGreaterThan(3);
  const stored = library.dump();
  const runs = stored.match(/[\w+/=-]{40,}/g).map((run) => opaque.get(run.slice(16, 40)));
  expect(runs.filter(Boolean)).toEqual([]);
  expect([...library.threads.values()].flatMap(({ memory }) => memory?.values ?? [])).toEqual([]);
});
