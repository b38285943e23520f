import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { groupBy } from '../../../src/lib/core/model/groups';
import type { Session } from '../../../src/lib/core/model/session';
import { cutAt } from '../../../src/lib/core/tree/cut';
import { recapOf } from '../../../src/lib/core/tree/recap';
import { beforeTrouble, nextTrouble } from '../../../src/lib/core/view/trouble';
import { ClaudeLog } from '../../support/claude-log';
import { numbered } from '../../support/outline';
import { readSession } from '../../support/read';

const read = async (log: ClaudeLog | string) => (await readSession(String(log))).session;
const ofKind = ({ nodes }: Session, kind: string) => nodes.filter((node) => node.kind === kind);

function expectShortLists({ nodes }: Session) {
  for (const children of groupBy(nodes, ({ parent }) => parent).values()) {
    expect(children.length).toBeLessThanOrEqual(15);
    const names = children.flatMap(({ kind, label }) =>
      kind === 'phase' || kind === 'chapter' ? label : [],
    );
    expect(new Set(names).size).toBe(names.length);
  }
}

const commit = (log: ClaudeLog, subject: string, hash = 'a41f0c2') =>
  log.run(`git commit -m "${subject}"`, `[main ${hash}] ${subject}`);

const work = (log: ClaudeLog, name: string) =>
  log
    .say(`Now let me rework the ${name} module.`)
    .edit(`/home/dev/shop/${name}.ts`)
    .run('npm test', '9 passed');

describe('phases', () => {
  it('end with each commit and its push, and carry its name', async () => {
    const log = new ClaudeLog().prompt('Fix the findings');
    commit(work(work(log, 'refund'), 'amount'), 'fix: refuse negative refunds')
      .say('Pushing.')
      .run('git push');
    commit(work(log.say('Refunds are fixed.'), 'ledger'), 'Close the ledger file', 'b52e1d3');
    const session = await read(log.reply('Perfect! Both findings are fixed.'));
    const phases = ofKind(session, 'phase');
    expect(phases.map(({ label, steps, hint }) => [label, steps, hint])).toEqual([
      ['Refuse negative refunds', ['1.1', '1.5'], 'Refunds are fixed.'],
      ['Close the ledger file', ['1.6', '1.8'], 'Changed ledger.ts.'],
    ]);
    expect(numbered(session, '1').hint).toBe('Both findings are fixed.');
    expect(cutAt(session, phases[0].id, 'continue').calls).toHaveLength(6);
    expect(cutAt(session, phases[1].id, 'fork').calls).toHaveLength(6);
  });

  it.each([
    ['Now add the banner after the header and before the card.', 'Add the banner after the header'],
    ['Let me update the task.', 'Committed “Wip”'],
  ])('are named in whole, telling words: %s', async (words, name) => {
    const log = commit(work(work(new ClaudeLog().prompt('Fix it'), 'a'), 'b'), 'Fix a');
    log.say(words).call('Read', { file_path: '/a.ts' }).result('a');
    commit(log.say('Hm.').call('Read', { file_path: '/a.ts' }).result('a'), 'wip', 'b52e1d3');
    expect(ofKind(await read(log.reply('Done.')), 'phase').at(-1)!.label).toBe(name);
  });

  it('follow the todo list', async () => {
    const log = new ClaudeLog().prompt('Build it');
    const tasks = ['Model the cart', 'Price the cart', 'Show the cart'];
    tasks.forEach((_, at) => {
      const status = (index: number) =>
        index < at ? 'completed' : index === at ? 'in_progress' : 'pending';
      const todos = tasks.map((content, index) => ({ content, status: status(index) }));
      log.say('Moving on.').call('TodoWrite', { todos }).result('ok');
      work(work(log, `a${at}`), `b${at}`);
    });
    const session = await read(log);
    expect(ofKind(session, 'phase').map(({ label }) => label)).toEqual(tasks);
    expect(recapOf(session).open.map(({ text }) => text)).toContain('Todo: Show the cart');
  });

  it('keep lists short, and stay as they are while the log grows', async () => {
    const moves = fc.array(fc.integer({ min: 0, max: 24 }), {
      minLength: 30,
      maxLength: 220,
      size: 'max',
    });
    const property = fc.asyncProperty(moves, fc.nat(), async (list, at) => {
      const log = new ClaudeLog().prompt('Start the work');
      list.forEach((move, index) => {
        if (move === 0 && index % 2) log.prompt(`Now do part ${index}`);
        else if (move < 4) commit(log, `Finish part ${index}`, String(1_000_000 + index));
        else work(log, `m${move}`);
      });
      const lines = String(log).split('\n');
      const [early, whole] = [
        await read(lines.slice(0, 2 + (at % lines.length)).join('\n')),
        await read(log),
      ];
      expectShortLists(early);
      expectShortLists(whole);
      const last = early.nodes.findLast(({ number }) => number)?.number;
      for (const { id, steps } of ofKind(early, 'phase')) {
        const later = whole.spans.get(id)?.node;
        expect(later).toBeDefined();
        if (steps?.[1] !== last) expect(later?.steps).toEqual(steps);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 12 });
  });
});

it('nests a crowd of turns, and of branches that leave one turn', async () => {
  const log = new ClaudeLog().turn('Start here');
  const fork = log.last;
  for (let index = 0; index < 200; index++) log.from(fork).turn(`Try way ${index}`);
  for (let index = 0; index < 40; index++) log.turn(`Follow it ${index}`);
  log.from(fork);
  for (let index = 0; index < 400; index++) log.turn('yes');
  const session = await read(log);
  expectShortLists(session);
  expect(ofKind(session, 'turn')).toHaveLength(641);
  expect(ofKind(session, 'turn').filter(({ aside }) => aside)).toHaveLength(240);
});

it('abandons the steps after a point in the middle of a turn that the user went back to', async () => {
  const log = new ClaudeLog().prompt('Add a cache').run('ls');
  const middle = log.last;
  log.say('I will use Redis.').edit('/cache.ts').reply('Redis cache added.');
  const session = await read(log.from(middle).turn('Use a plain map'));
  expect(['1.1', '1.2', '1.3'].map((number) => numbered(session, number).aside)).toEqual([
    undefined,
    'abandoned',
    'abandoned',
  ]);
  expect(numbered(session, '1').hint).not.toContain('Redis');
});

it('counts the time worked, and not the time that the user was away', async () => {
  const log = new ClaudeLog()
    .turn('First')
    .wait(300)
    .prompt('Second')
    .call('Bash', { command: 'make' });
  const session = await read(log.wait(3).result('ok').reply('Built.'));
  expect(session.summary.workedMs).toBe(3 * 60_000 + 4 * 2000);
  expect(session.nodes[0].workedMs).toBe(session.summary.workedMs);
});

describe('trouble', () => {
  const troubled = () => {
    const log = new ClaudeLog().turn('Look at the cart').prompt('Make the tests pass');
    for (const attempt of [1, 2, 3])
      log.edit('/home/dev/shop/a.ts', 'x', `y${attempt}`).run('npm test', '1 failed', true);
    return log.prompt('[Request interrupted by user]');
  };

  it('is visited where it began, and forked before', async () => {
    const { nodes } = await read(troubled());
    const first = nextTrouble(nodes, undefined, 1);
    const second = nextTrouble(nodes, first?.id, 1);
    expect([first?.number, second?.label]).toEqual(['2.2', 'Interrupted']);
    expect(nextTrouble(nodes, second?.id, 1)).toBe(first);
    expect(beforeTrouble(nodes, first?.parent ?? '')).toBe(first);
  });

  it.each([
    ['/home/dev/projects/customers/shop/src/checkout/cart.ts(4,2): error TS2304: No name Tax.'],
    ['C:\\Users\\dev\\customers\\shop\\src\\checkout\\cart.ts(4,2): error TS2304: No name Tax.'],
  ])('is told by its error, and not by the folders before it: %s', async (error) => {
    const log = new ClaudeLog().prompt('Make it compile');
    for (const attempt of [1, 2, 3])
      log.edit('/home/dev/shop/a.ts', 'x', `y${attempt}`).run('tsc', error, true);
    expect(recapOf(await read(log)).trouble[0].text).toBe(
      'tsc failed 3 times: cart.ts(4,2): error TS2304: No name Tax.',
    );
  });

  it.each([
    ['Commit', 'Commit'],
    ['continue', 'Tidy the cart'],
  ])('names the request that was cut short, where the last prompt is %s', async (last, request) => {
    const log = new ClaudeLog().turn('Tidy the cart').prompt(last).run('git status', 'clean');
    expect(recapOf(await read(log)).open[0].text).toBe(
      `The log ends in the middle of the work: “${request}”`,
    );
  });

  it('stands in the summary and the library row, with what is still open', async () => {
    const session = await read(troubled());
    const recap = recapOf(session);
    expect(recap.trouble[0]).toMatchObject({
      text: expect.stringMatching(/^npm test failed 3 times/),
      at: '2.2',
    });
    expect(recap.open.map(({ text }) => text)).toEqual([
      'Interrupted, and not taken up again: “Make the tests pass”',
      'npm test failed on its last run (1 test)',
      'No commit seen for a.ts',
    ]);
    expect(session.summary.unfinished?.reason).toBe('stopped');
    expect(recap.shipped).toEqual([]);
  });
});

it('marks a fault that the user chases over several turns', async () => {
  const log = new ClaudeLog().turn('Add a dark theme').turn('Fix the grey footer');
  for (const words of ['it still looks grey', 'same problem', 'that did not help']) log.turn(words);
  const session = await read(log);
  expect(numbered(session, '2').trouble).toEqual([{ kind: 'struggle', count: 3 }]);
  expect(recapOf(session).trouble[0]).toMatchObject({ at: '2–5' });
});

it('takes a title from the first real request', async () => {
  const log = new ClaudeLog()
    .prompt('/mode')
    .turn("'/var/tmp/shots/Screenshot at 01.27.png'\n\nok, why is the footer grey?");
  const session = await read(log);
  expect(session.summary.title).toBe('Why is the footer grey?');
  expect(numbered(session, '2').label).toBe('ok, why is the footer grey?');
});
