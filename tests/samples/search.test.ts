import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fieldsOf, Matcher } from '../../src/lib/core/search/matcher';
import { parseQuery } from '../../src/lib/core/search/query';
import { inReadingOrder } from '../../src/lib/core/search/reading-order';
import { scan } from '../../src/lib/core/search/scan';
import { MemoryLibrary, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';

test('the scan finds what reading every event finds, and each hit has a node', async () => {
  const folder = sharedPath('samples');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const library = new MemoryLibrary();
  await library.import(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => sourceAt(join(folder, path), path)),
  );
  const nodeless: string[] = [];
  for (const { session, load } of await library.sessions()) {
    const events = (await load([...session.events.values()])).filter(({ kind }) => kind !== 'link');
    for (const text of ['e', 'ERROR the', '"no such file"', 'src\\', 'name"']) {
      const query = parseQuery(text);
      const scanning = scan(query, [{ ...session, marks: [] }], (keys, part) =>
        Promise.all(keys.map((key) => library.readPart(key, part))),
      );
      const hits = [];
      for await (const { matches } of scanning)
        hits.push(...matches.filter(({ event, label }) => event && label !== 'Label'));
      const matcher = new Matcher(query.wanted);
      const expected = events.filter((event) => matcher.best(fieldsOf(event)));
      // Terms may also be shared between a call and its result.
      const inPairs = events.filter((event) => {
        if (event.kind !== 'result' || expected.includes(event)) return false;
        const call = events.find((one) => one.kind === 'call' && one.callId === event.callId);
        return call && matcher.best([...fieldsOf(call), ...fieldsOf(event)]);
      });
      const alone = hits.filter(({ event }) => !inPairs.some(({ id }) => id === event));
      expect(alone.map(({ event }) => event).sort()).toEqual(expected.map(({ id }) => id).sort());
      for (const { node, label, source } of inReadingOrder(hits, session))
        if (!node) nodeless.push(`${session.summary.agent}, ${label}: ${source.slice(0, 40)}`);
    }
  }
  expect(nodeless).toEqual([]);
}, 300_000);
