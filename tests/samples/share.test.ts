import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MemoryLibrary, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';
import { roundTrip, treeOf } from '../unit/share/support';

const SAMPLES = sharedPath('samples');
const FOLDERS = ['claude-code', 'codex', 'pi', 'gemini', 'shipit', 'entree', 'mindmap'].flatMap(
  (agent) => readdirSync(join(SAMPLES, agent)).map((name) => join(agent, name)),
);

it.each(FOLDERS)('gives the recipient the trees of %s', { timeout: 120_000 }, async (folder) => {
  const paths = readdirSync(join(SAMPLES, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => join(SAMPLES, folder, path))
    .filter((path) => statSync(path).isFile());
  const library = new MemoryLibrary();
  await library.import(paths.map((path) => sourceAt(path)));
  for (const { session, load } of await library.sessions()) {
    for (const level of ['outline', 'conversation', 'tools'] as const) {
      const choices = { level, notes: true, maskPersonal: false };
      const got = await roundTrip({ session, load, library }, choices);
      expect(treeOf(got.session)).toEqual(treeOf(session));
      expect(got.session.summary.stats).toEqual(session.summary.stats);
      expect(got.session.summary.nativeIds).toEqual([]);
    }
  }
});
