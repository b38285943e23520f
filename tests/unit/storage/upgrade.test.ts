import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { DERIVED_VERSION } from '$lib/core/model/derived';
import { refresh } from '$lib/services/refresh';
import { getSession } from '$lib/services/sessions';
import { whenBlocked } from '$lib/storage/database';
import { listSessions } from '$lib/storage/sessions';
import { ClaudeLog } from '../../support/claude-log';
import { source } from '../../support/read';
import { OF_OTHER_AGENTS, UNRELATED } from '../../support/unrelated-logs';
import { KeptLibrary } from '../../support/upkeep';

/** A library as version 1 left it, with version 1's connection still open. */
async function format1(file: string) {
  const { stores } = JSON.parse(readFileSync(`tests/fixtures/format-1/${file}.json`, 'utf8'));
  const library = new KeptLibrary();
  const db = await library.run(async () => {
    const opening = indexedDB.open('coppice', 1);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, indexes, records } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
      }
    };
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    return opening.result;
  });
  db.onversionchange = () => db.close();
  return { library, db };
}

describe('a database of format 1', () => {
  it('opens whole without its logs, and is derived again on open or in the background', async () => {
    const { library } = await format1('database');
    const [marks, events] = [library.marks, library.records('talk')];
    const withoutLabel = (mark: object) => ({ ...mark, seenAs: undefined });
    const rows = await library.run(listSessions);
    const row = rows.find(({ format }) => format === 'claude-code')!;
    library.tamper('entries', (json) => json.replace(/"gist":"[^"]/g, '"gist":"STALE'));
    const session = await library.run(() => getSession(row.id));
    expect(JSON.stringify(session.nodes)).not.toContain('STALE');
    for (const { thread, node, seenAs } of marks.filter((mark) =>
      row.threads.includes(mark.thread),
    ))
      expect(session.spans.get(node)!.node.number, thread).toBe(seenAs?.number);
    expect(library.dump()).toContain('STALE');

    await library.run(() => refresh.library(() => {}));
    expect(library.dump()).not.toContain('STALE');
    expect(await library.run(listSessions)).toMatchObject(
      rows.map(({ id, title, threads }) => ({ id, title, threads, derived: DERIVED_VERSION })),
    );
    expect(library.marks.map(withoutLabel)).toEqual(marks.map(withoutLabel));
    expect(library.records('talk')).toEqual(events);
  });

  it('keeps no word and no remembered label in clear, and still removes the words', async () => {
    const { library } = await format1('database');
    const [mark] = library.marks;
    library.marks = [{ ...mark!, seenAs: { number: '1', label: 'Ask Quokkaburg' } } as never];
    library.settings = { words: ['Quokkaburg'] };
    await library.run(listSessions);
    expect(library.marks).toEqual([{ ...mark, seenAs: { number: '1' } }]);
    expect(JSON.stringify(library.settings)).not.toMatch(/quokka/i);

    const restored = new KeptLibrary();
    await restored.import([source(await library.backup(), 'any name')]);
    expect(await restored.run(listSessions)).toHaveLength(4);
    for (const later of [library, restored]) {
      await later.import([source(`${new ClaudeLog('later').turn('Go to quokkaburg now')}`)]);
      expect(later.dump()).toContain('Go to [REDACTED:word#1] now');
    }
  });

  it('is unchanged by an upgrade that is interrupted, and upgrades the next time', async () => {
    const { library } = await format1('database');
    const before = library.dump();
    const clear = vi.spyOn(IDBObjectStore.prototype, 'clear').mockImplementationOnce(function () {
      return this.count().addEventListener('success', () => this.transaction.abort());
    });
    await expect(library.run(listSessions)).rejects.toThrow(/could not be upgraded/);
    clear.mockRestore();
    expect(library.dump()).toBe(before);
    expect(await library.run(listSessions)).toHaveLength(4);
    expect(library.dump()).not.toContain('"facts"');
  });

  it('says that it waits for an old tab, and goes on when that closes', async () => {
    const { library, db } = await format1('database');
    db.onversionchange = null;
    const blocked = vi.fn(() => db.close());
    whenBlocked(blocked);
    expect(await library.run(listSessions)).toHaveLength(4);
    expect(blocked).toHaveBeenCalledOnce();
  });
});

describe('a library that version 1 fused from a tar and from joined rollouts', () => {
  const files = Object.entries(UNRELATED).map(([name, text]) => source(text, `p/${name}.jsonl`));

  it.each([
    ['their folder', [files]],
    ['one log at a time', files.toReversed().map((file) => [file])],
  ])('is repaired by %s, with marks and redactions in place', async (_, imports) => {
    const { library } = await format1('fused');
    expect(await library.run(listSessions)).toHaveLength(3);
    for (const some of imports) await library.import(some);
    const sessions = (await library.sessions()).map(({ session: { summary, spans } }) => {
      const marks = library.marks
        .filter(({ thread }) => summary.threads.includes(thread))
        .map(
          ({ node, label, note }) => label ?? `${spans.get(node)?.node.label}: ${note ?? 'star'}`,
        );
      return [summary.title, summary.stats.prompts, ...marks.sort()];
    });
    expect(sessions.sort()).toEqual([
      ['Start kilo', 2],
      ['Start lima', 2, 'Test lima: On lima'],
      ['Title alpha', 2, 'My alpha', 'Test alpha: On alpha'],
      ['Title bravo', 2, 'My bravo', 'Test bravo: On bravo'],
      ['Title delta', 2, 'Test delta: star'],
    ]);
    expect(library.dump()).not.toMatch(/quokka/i);
    const repaired = library.content().threads.map(({ events, details }) => ({ events, details }));
    await library.import(files);
    expect(library.content().threads).toMatchObject(repaired);
    expect(await library.report(files)).toMatchObject({ added: [], updated: [] });
  });
});

describe.each(Object.entries(OF_OTHER_AGENTS))(
  'what version 1 fused from %s logs',
  (name, logs) => {
    const files = logs.map((text, index) => source(text, `p/${index}.jsonl`));
    const sessionsOf = async (library: KeptLibrary) =>
      (await library.sessions()).map(({ session: { summary, nodes } }) => [
        summary.title,
        nodes.map(({ label }) => label),
      ]);

    it.each(['codex', 'pi'].includes(name) ? ['joined', 'tar'] : ['joined'])(
      'is repaired: %s',
      async (how) => {
        const [library, clean] = [new KeptLibrary(), new KeptLibrary()];
        const backup = readFileSync(`tests/fixtures/format-1/fused/${name}-${how}.jsonl`);
        await library.restore(backup);
        const [{ session }, ...others] = await library.sessions();
        expect(others).toEqual([]);
        const last = session.nodes.findLast(({ kind }) => kind === 'turn')!;
        const thread = session.summary.id;
        const added = { kind: 'topic', time: 1 } as const;
        library.marks = [
          { thread, node: 'root', note: 'On all of it' },
          { thread, node: last.id, note: 'On the last turn' },
          { thread, node: 'outer', added, parent: last.id },
          { thread, node: 'inner', added, parent: 'outer' },
        ];

        for (const each of [library, clean]) await each.import(files);
        expect(await sessionsOf(library)).toEqual(await sessionsOf(clean));
        const homes = await library.sessions();
        const homeOf = (thread: string) =>
          homes.find(({ session }) => session.summary.id === thread)!.session;
        const onTurn = library.marks.find(({ note }) => note === 'On the last turn')!;
        expect(homeOf(onTurn.thread).spans.get(onTurn.node)!.node.label).toBe(last.label);
        expect(library.marks.filter((mark) => mark.added).map((mark) => mark.thread)).toEqual([
          onTurn.thread,
          onTurn.thread,
        ]);
        expect(
          homeOf(library.marks.find(({ note }) => note === 'On all of it')!.thread),
        ).toBeDefined();
        expect(await library.report(files)).toMatchObject({ added: [], updated: [] });

        await library.restore(backup);
        if (how === 'tar') await library.import(files.map(({ file }) => ({ file, path: 'loose' })));
        expect(await sessionsOf(library)).toEqual(await sessionsOf(clean));
      },
    );
  },
);
