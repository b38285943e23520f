/** Every event has a word of its own, so any word in an exit names the event that it came from. */

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EXITS } from '$lib/core/exits/registry';
import { LEVELS } from '$lib/core/model/field';
import { ClaudeLog } from '../../support/claude-log';
import { allOnShow, outgoingOf } from '../../support/outgoing';
import { readSession } from '../../support/read';

const OWN_WORD = /(?:said|printed)\d+x/gi;
const wordsIn = (value: unknown) =>
  new Set(JSON.stringify(value).toLowerCase().match(OWN_WORD) ?? []);

function longLog() {
  let count = 0;
  const [said, printed] = ['said', 'printed'].map((kind) => () => `${kind}${count++}x`);
  const log = new ClaudeLog();
  for (let turn = 0; turn < 14; turn++) {
    if (turn === 7) log.wait(300);
    log.prompt(turn % 4 === 3 ? `No, that is wrong, undo ${said()}` : `Build the ${said()} page`);
    for (let step = 0; step < (turn % 6 ? 2 : 30); step++) {
      log.say(`The ${said()} part works. Now I will change ${said()}.`);
      log.edit(`/home/dev/shop/${step >> 3}/${said()}.ts`, printed(), printed());
      if (step % 10 < 4) log.run('npm test', `Error: ${printed()}\nTests: 1 failed`, true);
      if (step % 10 < 9) continue;
      const subject = `Add ${said()}`;
      log.run(`git commit -m "${subject}"`, `[main a41f0c${step % 9}] ${subject}\n${printed()}`);
    }
    if (turn === 9) log.compact(`The user wants said0x and ${said()}.`);
    if (turn % 5 === 1) log.reply(`1. Left ${said()}\n2. Right ${said()}\n\nWhich do you prefer?`);
    else log.reply(`Fixed ${said()}. Still to do: ${said()}.`);
  }
  return String(log);
}

it('tells of no event outside a part, and of no output above a level', async () => {
  const read = await readSession(longLog());
  const ids = read.session.nodes.slice(1).map(({ id }) => id);
  const kinds = new Set(read.session.nodes.map(({ kind }) => kind));
  expect([...kinds]).toEqual(expect.arrayContaining(['chapter', 'phase', 'decision']));
  const parts = fc.shuffledSubarray(ids, { minLength: 1, maxLength: 4 });
  const groups = read.session.nodes.flatMap(({ id, kind }) =>
    ['chapter', 'turn', 'phase'].includes(kind) ? [[[id], 'conversation']] : [],
  );
  await fc.assert(
    fc.asyncProperty(parts, fc.constantFrom(...LEVELS), async (nodes, level) => {
      const out = await outgoingOf(read, 'others', { part: { kind: 'selection', nodes }, level });
      const chosen = [...out.session.events.keys()].map((id) => read.session.events.get(id));
      const own = await read.load(chosen.filter(({ entry }) => entry.kind !== 'compaction'));
      const allowed = wordsIn(own.filter((event) => !('note' in event)));
      const left = wordsIn([
        await EXITS.shareFile.make(out, {}),
        await EXITS.sharePage.make(out, { styles: '' }),
        await EXITS.recap.make(out, {}),
        await EXITS.print.make(out, { onShow: allOnShow(out.session) }),
      ]);
      expect(chosen.length).toBeLessThan(read.session.events.size);
      expect([...left].filter((word) => !allowed.has(word))).toEqual([]);
      if (level !== 'tools') expect([...left].join()).not.toContain('printed');
    }),
    { seed: 11, numRuns: groups.length + 40, examples: groups },
  );
}, 30_000);
