import { describe, expect, it } from 'vitest';
import type { Recap } from '../../../src/lib/core/model/recap';
import { recapOf } from '../../../src/lib/core/tree/recap';
import { pillsOf } from '../../../src/lib/core/view/badges';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

const NOTHING = ['Nothing that the log shows'];
const CART = '/home/dev/shop/cart.ts';

const read = async (log: ClaudeLog) => (await readSession(String(log.reply('Done.')))).session;
const told = async (log: ClaudeLog) => {
  const sections = Object.entries(recapOf(await read(log))) as [string, Recap['open']][];
  return Object.fromEntries(sections.map(([name, items]) => [name, items.map(({ text }) => text)]));
};
const commit = (log: ClaudeLog, subject = 'Price the cart', hash = 'a41f0c2') =>
  log.run(`git commit -m "${subject}"`, `[cart ${hash}] ${subject}`);
const start = () => new ClaudeLog().prompt('Price the cart');

describe('pushes', () => {
  const pushing = () =>
    commit(start())
      .call('Bash', { command: 'git push | tail -3' })
      .result('Command running in background', { details: { backgroundTaskId: 'b1' } });

  it('says nothing of a push whose end is unknown', async () => {
    const { shipped, open } = await told(pushing());
    expect([shipped.at(-1), open]).toEqual(['1 commit on cart', NOTHING]);
  });

  it.each([
    ["Your branch is up to date with 'origin/cart'.", '1 commit on cart, pushed'],
    ['## cart...origin/cart', '1 commit on cart, pushed'],
    ['## cart...origin/cart [ahead 1]', '1 commit on cart'],
  ])('reads a later status: %s', async (status, tally) => {
    expect((await told(pushing().run('git status', status))).shipped.at(-1)).toBe(tally);
  });

  it('still reminds of a push that was rejected', async () => {
    const log = commit(start()).run('git push | tail', '! [rejected] cart -> cart (fetch first)');
    expect((await told(log)).shipped.at(-1)).toBe('1 commit on cart, no push seen');
  });

  it('gives one count of commits without a push', async () => {
    const log = commit(start()).reply('Done.').prompt('I pushed it. Now round the tax');
    const { shipped, open } = await told(commit(log, 'Round the tax', 'b52e1d3'));
    expect(shipped.at(-1)).toBe('2 commits on cart');
    expect(open).toEqual(['No push seen for 1 commit on cart']);
  });
});

it.each([
  ['gh pr view 41 --json state -q .state && gh pr view 42 --json state -q .state', 'MERGED\nOPEN'],
  ['gh pr view 41', 'title:\tPrices\nstate:\tMERGED\nnumber:\t41'],
  ['gh pr view https://github.com/dev/shop/pull/41 --json state', '{"state":"MERGED"}'],
  [
    'gh pr list --json number,state',
    '[{"number":42,"state":"OPEN"},{"number":41,"state":"MERGED"}]',
  ],
  ['gh pr list -s all', '42\tMERGED carts\ttax\tOPEN\t2026\n41\tPrices\tcart\tMERGED\t2026'],
  ['gh pr status', 'Current branch\n  #41  Prices [cart]\n   - Merged'],
])('sees a merge in the answer to %s', async (command, output) => {
  const log = start();
  for (const number of [41, 42])
    log.run('gh pr create --fill', `https://github.com/dev/shop/pull/${number}`);
  expect((await told(log.run(command, output))).open).toEqual(['No merge seen for #42']);
});

it.each(['rebase', 'merge', 'cherry-pick', 'revert'])(
  'takes git %s --continue to commit the mended files',
  async (verb) => {
    const mended = () => commit(start()).edit(CART);
    const done = mended().run(`git ${verb} --continue`).run('git push');
    expect((await told(done)).open).toEqual(NOTHING);
    const stuck = mended().run(`git ${verb} --continue`, 'Exit code 1\nerror: unmerged', true);
    expect((await told(stuck)).open).toContain('Changed after the last commit: cart.ts');
  },
);

describe('a check that passes after another failed', () => {
  const failed = (command = 'npm run verify') => start().run(command, 'Exit code 1\nboom', true);
  const tested = (log: ClaudeLog) => log.run('npm test', 'Tests  9 passed (9)');
  const mark = async (log: ClaudeLog) =>
    (await read(tested(log))).nodes.find(({ kind }) => kind === 'turn')?.check?.ok;

  it('leaves the turn red', async () => {
    expect(await mark(failed())).toBe(false);
    expect((await told(tested(failed()))).open).toEqual(['npm run verify failed on its last run']);
  });

  it('leaves it unknown if files changed since', async () => {
    expect(await mark(failed().edit(CART))).toBeUndefined();
  });

  it('is green once the failure is put right', async () => {
    expect(await mark(failed().run('npm run verify'))).toBe(true);
    expect(await mark(failed('npx vitest run cart').edit(CART))).toBe(true);
  });
});

describe('a pull request that the session did not open', () => {
  it('is told with its rounds of review', async () => {
    const log = start().run('gh pr view 7 --comments', 'Round the tax');
    commit(log).run('git push').reply('Done.').prompt('Look at the new comments');
    const { shipped, trouble, open } = await told(log.run('gh api repos/dev/shop/pulls/7/reviews'));
    expect(shipped[0]).toBe('Worked on an existing pull request');
    expect(trouble).toEqual(['Went through review comments on #7 in 2 rounds']);
    expect(open).toEqual(['No merge seen for #7']);
  });

  it('has no second round in another repository’s pull request of the same number', async () => {
    const log = start().run('gh pr view 7 --comments').reply('Read.').prompt('And the library’s');
    const { trouble } = await told(log.run('gh pr view 7 -R dev/money --comments'));
    expect(trouble.join()).not.toContain('rounds');
  });

  it('is not called unmerged where a filter hid the answer to a merge', async () => {
    const log = start().run('gh pr comment 7 -b Done');
    const { shipped, open } = await told(
      log.run('gh pr merge 7 -s | tail -1; date', 'Monday').reply('Done.'),
    );
    expect([shipped, open]).toEqual([['Worked on an existing pull request'], NOTHING]);
  });

  it.each([
    (log: ClaudeLog) => log.run('git log --oneline -1', '1a2b3c4 Add tax (#7)').reply('Done.'),
    (log: ClaudeLog) =>
      log.call('mcp__github__merge_pull_request', { pullNumber: 7 }).result('{}').reply('Done.'),
    (log: ClaudeLog) => log.reply('PR #7 is squash-merged into main.'),
  ])('is not called unmerged after a sign of its merge, case %#', async (goOn) => {
    expect((await told(goOn(start().run('gh pr comment 7 -b Done')))).open).toEqual(NOTHING);
  });

  it('is left out if it was only looked up', async () => {
    const log = commit(start().run('gh pr view 7', 'title:\tTax')).run('git push');
    expect((await told(log)).open).toEqual(NOTHING);
  });
});

it('counts failing CI that the user reports as trouble', async () => {
  const log = start().edit(CART).reply('Done.').prompt('Look into the failing CI jobs');
  expect((await told(log)).trouble).toEqual(['You reported: “Look into the failing CI jobs”']);
});

describe('a pull request that was closed', () => {
  const opened = () =>
    start().run('gh pr create --title Prices', 'https://github.com/dev/shop/pull/41');

  it.each([
    ['gh pr close 41', '✓ Closed pull request #41'],
    ['gh pr view 41 --json state', '{"state":"CLOSED"}'],
  ])('waits for no merge: %s', async (command, output) => {
    const { shipped, open } = await told(opened().run(command, output));
    expect([shipped, open]).toEqual([['Prices (closed)'], NOTHING]);
  });

  it('waits again once it is reopened', async () => {
    const log = opened().run('gh pr close 41', '').run('gh pr reopen 41', '');
    expect((await told(log)).open).toEqual(['No merge seen for #41']);
  });
});

it('marks a commit that a later turn amended', async () => {
  const log = commit(start()).reply('Done.').prompt('Also round the tax');
  const { nodes } = await read(
    log.run('git commit --amend --no-edit', '[cart b52e1d3] Price the cart'),
  );
  const pills = (wanted: string | undefined) =>
    pillsOf(nodes.find(({ number }) => number === wanted)!).map(({ text }) => text);
  expect(['1', '1.1', '2', undefined].map(pills)).toEqual([
    ['commit later replaced'],
    ['commit later replaced'],
    ['b52e1d3'],
    ['b52e1d3'],
  ]);
});

describe('what is told as done', () => {
  const worked = (report: string) => start().edit(CART, 'a', 'b').reply(report);
  const done = async (log: ClaudeLog) => (await told(log.prompt('thanks'))).done;

  it('leaves out a report whose work the next turn had to redo', async () => {
    const log = worked('Added rounding to each line of the cart.')
      .prompt('That is wrong, round only the total')
      .edit(CART, 'b', 'c')
      .reply('Moved the rounding to the total.')
      .prompt('Now name the currency')
      .edit(CART, 'c', 'd')
      .reply('Added the currency to each price.');
    expect((await done(log)).join()).toMatch(/^Moved the rounding/);
  });

  it('leaves out a remark that says nothing alone', async () => {
    const log = worked('This is a real gap.').prompt('Go on').edit(CART, 'b', 'c');
    expect((await done(log.reply('Added the currency.'))).join()).not.toContain('real gap');
  });
});

it.each([
  ['a bare refusal', (log: ClaudeLog) => log.deny(), [undefined, undefined]],
  ['a bare refusal and a prompt', (log) => log.deny().prompt('Carry on'), [undefined, undefined]],
  ['"yes, but…"', (log) => log.deny('Looks good, but add a test'), [undefined, undefined]],
  ['a reason', (log) => log.deny('Plan something smaller'), ['not-taken', true]],
])('marks a plan as sent back only for a reason: %s', async (_, end, marks) => {
  const log = end(start().call('ExitPlanMode', { plan: '# Cart' }));
  const { nodes } = (await readSession(String(log))).session;
  const options = nodes.filter(({ kind }) => kind === 'option');
  expect(options.map(({ taken, aside }) => taken ?? aside)).toEqual(marks);
});

it.each([
  ['plan', (log: ClaudeLog) => log.deny()],
  ['question', (log: ClaudeLog) => log],
])('gives %s as the reason to come back to a closing plan', async (reason, end) => {
  const log = end(start().call('ExitPlanMode', { plan: '# Cart' }));
  expect((await readSession(String(log))).session.summary.unfinished?.reason).toBe(reason);
});

it.each([
  ['git switch -c tax', "Switched to a new branch 'tax'", 'tax'],
  ['git commit -m Tax', '[tax a41f0c2] Tax', 'tax'],
  ['cd /tmp/scratch && git switch -c tax', "Switched to a new branch 'tax'", 'main'],
])('names the branch on which the work stands after %s', async (command, output, branch) => {
  expect((await read(start().run(command, output))).summary.branch).toBe(branch);
});

describe('pull requests with one number in two repositories', () => {
  const both = () =>
    start()
      .run('gh pr create -t Cart', 'https://github.com/acme/shop/pull/7')
      .run('gh pr create -R acme/docs -t Guide', 'https://github.com/acme/docs/pull/7');

  it.each([
    ['gh pr merge 7', ['Cart (acme/shop, merged)', 'Guide (acme/docs)']],
    ['gh pr merge 7 --repo acme/docs', ['Cart (acme/shop)', 'Guide (acme/docs, merged)']],
    [
      'gh pr close https://github.com/acme/docs/pull/7',
      ['Cart (acme/shop)', 'Guide (acme/docs, closed)'],
    ],
    ['gh pr merge 7 -R acme/api', ['Cart (acme/shop)', 'Guide (acme/docs)']],
    ['cd /home/dev/api && gh pr merge 7', ['Cart (acme/shop)', 'Guide (acme/docs)']],
  ])('are told apart by %s', async (command, shipped) => {
    expect((await told(both().run(command))).shipped).toEqual(shipped);
  });
});

it.each(['git checkout main && git branch -D tax', 'git push origin v1.2.0'])(
  'misses no push after %s',
  async (command) => {
    const log = start().run('git commit -m Tax', '[tax 1a2b3c4] Tax').run(command);
    expect((await told(log.reply('Done.'))).open).toEqual(NOTHING);
  },
);

it('does not call a session unfinished whose last todo was only not ticked off', async () => {
  const todos = [{ content: 'Sum up', status: 'in_progress' }];
  const log = start().call('TodoWrite', { todos }).result('ok').reply('Here is the sum.');
  expect((await told(log)).open).toEqual(['Not ticked off: Sum up']);
  expect((await readSession(log.toString())).session.summary.unfinished).toBeUndefined();
});
