import { expect, test } from 'vitest';
import { Library } from '$lib/state/library.svelte';
import { onChange } from '$lib/storage/changes';
import { deleteSessions, listSessions } from '$lib/storage/sessions';
import { ClaudeLog } from '../../support/claude-log';
import { MemoryLibrary, source } from '../../support/read';

const logOf = (name: string) => new ClaudeLog(name).turn(`Look at ${name}`);
const fileOf = (log: ClaudeLog) => source(String(log), `${log.sessionId}.jsonl`);

test('a library of several pages is listed whole, each session once', async () => {
  const stored = new MemoryLibrary();
  await stored.import(Array.from({ length: 260 }, (_, index) => fileOf(logOf(`s${index}`))));
  const ids = (await stored.run(listSessions)).map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([260, 260]);
});

test('reading only the announced threads keeps the list in step with storage', async () => {
  const [stored, library] = [new MemoryLibrary(), new Library()];
  const titlesAfter = async (change: () => Promise<unknown>) => {
    let stop = () => {};
    const announced = new Promise<string[] | undefined>((resolve) => {
      stop = onChange(({ kind, ids }) => kind === 'sessions' && resolve(ids));
    });
    await change();
    const ids = await announced.finally(() => stop());
    expect(ids).toBeDefined();
    await stored.run(() => library.loadSessions(ids));
    return library.sessions.map(({ title, stats }) => `${title}: ${stats.prompts}`).sort();
  };
  const [cart, tax] = [logOf('cart'), logOf('tax')];
  const fork = new ClaudeLog('fork', { forkedFrom: { sessionId: 'cart' } }).turn('Try a fork');

  await stored.run(() => library.loadSessions());
  expect(await titlesAfter(() => stored.import([fileOf(tax)]))).toEqual(['Look at tax: 1']);
  expect(await titlesAfter(() => stored.import([fileOf(fork)]))).toHaveLength(2);
  // The fork's row goes when its session comes.
  expect(await titlesAfter(() => stored.import([fileOf(cart)]))).toEqual([
    'Look at cart: 2',
    'Look at tax: 1',
  ]);
  const grown = await titlesAfter(() => stored.import([fileOf(tax.turn('Go on'))]));
  expect(grown).toEqual(['Look at cart: 2', 'Look at tax: 2']);
  const { id } = library.sessions.find(({ threads }) => threads.length === 2)!;
  expect(await titlesAfter(() => stored.run(() => deleteSessions([id])))).toEqual([
    'Look at tax: 2',
  ]);
});
