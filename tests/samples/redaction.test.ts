import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { Redactor } from '$lib/core/redact/redactor';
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
  const files = readdirSync(sharedPath('samples'), { recursive: true, encoding: 'utf8' }).filter(
    (name) => /\.(?:jsonl?|txt)$/.test(name),
  );
  expect(files.length).toBeGreaterThan(200);
  const changed = files.flatMap((name) => {
    const redactor = new Redactor();
    for (const text of textsOf(readFileSync(sharedPath('samples', name), 'utf8')))
      redactor.text(text);
    return Object.keys(redactor.numbers).map((kind) => `${name}: ${kind}`);
  });
  expect(changed).toEqual([]);
});
