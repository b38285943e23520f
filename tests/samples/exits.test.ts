import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { recapSections } from '$lib/core/view/recap';
import { MemoryLibrary, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';
import { shareOf } from '../unit/share/support';

const SAMPLES = sharedPath('samples');
const FOLDERS = ['claude-code', 'codex', 'pi', 'gemini'].flatMap((agent) =>
  readdirSync(join(SAMPLES, agent)).map((name) => join(agent, name)),
);

/** Labels put these before a file's name or a plan's title. */
const OWN_WORDS = 'Created Edited Read Plan';

const textsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsOf);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/** Each run of five words. */
function phrasesOf(text: string) {
  const words = wordsOf(text);
  return words.slice(4).map((_, at) => words.slice(at, at + 5).join(' '));
}

async function sessionsIn(folder: string) {
  const paths = readdirSync(join(SAMPLES, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => join(SAMPLES, folder, path))
    .filter((path) => statSync(path).isFile());
  const library = new MemoryLibrary();
  await library.import(paths.map((path) => sourceAt(path)));
  return library.sessions();
}

it.each(FOLDERS)('quotes no tool output and no other turn in shares of %s', async (folder) => {
  for (const read of await sessionsIn(folder)) {
    const { session, load } = read;
    const linked = [...session.events.values()];
    const events = await load(linked);
    /** The phrases that a share quotes from the log with a word that `allowed` does not give. */
    async function strays(choices, allowed: (at: number) => unknown) {
      const { out, file } = await shareOf(read, choices);
      const said = new Set(textsOf([file, recapSections(out)]).flatMap(phrasesOf));
      // A commit's subject counts as conversation, wherever the log shows it.
      const git = file.events.map(({ summary }) => summary?.facts?.git);
      const known = new Set(
        textsOf([events.map((_, at) => allowed(at)), git, OWN_WORDS]).flatMap(wordsOf),
      );
      return textsOf(events)
        .flatMap((text) => phrasesOf(text).filter((phrase) => said.has(phrase)))
        .filter((phrase) => wordsOf(phrase).some((word) => !known.has(word)));
    }
    const withoutOutput = (at: number) => {
      const event = events[at];
      if (event.kind === 'output' || event.kind === 'thinking') return undefined;
      return event.kind === 'result' ? { ...event, text: '', wholeFile: undefined } : event;
    };
    expect.soft(await strays({}, withoutOutput)).toEqual([]);

    const turns = session.nodes.filter(({ kind, aside }) => kind === 'turn' && !aside);
    if (turns.length < 3) continue;
    const inside = new Set([turns[turns.length >> 1].id]);
    const part = { kind: 'selection', nodes: [...inside] };
    for (const { id, parent, kind } of session.nodes)
      if (inside.has(parent) && kind !== 'turn') inside.add(id);
    const inPart = (at: number) => {
      const { node, call, entry } = linked[at];
      return inside.has(node) || inside.has(call?.node) || entry.kind === 'output'
        ? events[at]
        : events[at].place;
    };
    expect.soft(await strays({ part, level: 'tools' }, inPart)).toEqual([]);
  }
});
