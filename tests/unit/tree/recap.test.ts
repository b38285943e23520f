import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Recap } from '../../../src/lib/core/model/recap';
import { wordsOfReply } from '../../../src/lib/core/text/reply-words';
import { recapOf } from '../../../src/lib/core/tree/recap';
import { ClaudeLog } from '../../support/claude-log';
import { numbered } from '../../support/outline';
import { readSession, source } from '../../support/read';

const read = async (log: ClaudeLog) => (await readSession(String(log))).session;

/** What a section shows before "more" is pressed. */
const shown = async (log: ClaudeLog, section: keyof Recap) =>
  recapOf(await read(log))[section].flatMap(({ text, minor }) => (minor ? [] : text));

const commit = (log: ClaudeLog, subject: string, branch = 'cart', hash = 'a41f0c2') =>
  log.run(`git commit -m "${subject}"`, `[${branch} ${hash}] ${subject}`);

const change = (log: ClaudeLog, request: string, reply: string) =>
  log.prompt(request).edit('/home/dev/shop/cart.ts').reply(reply);

describe('how far the work got', () => {
  const committed = () => commit(new ClaudeLog().prompt('Price the cart'), 'Price the cart');

  it('tells of edits without a commit, commits without a push, and a pull request not merged', async () => {
    const edited = change(new ClaudeLog(), 'Price the cart', 'Added prices.');
    expect(await shown(edited, 'open')).toEqual(['No commit seen for cart.ts']);
    expect(await shown(committed().reply('Done.'), 'open')).toEqual([
      'No push or pull request seen for 1 commit on cart',
    ]);
    const opened = () =>
      committed().run('gh pr create --title "Prices"', 'https://github.com/dev/shop/pull/41');
    expect(await shown(opened().reply('Done.'), 'open')).toEqual(['No merge seen for #41']);
    const merged = opened().run('gh pr merge --squash').reply('Done.');
    expect(await shown(merged, 'open')).toEqual(['Nothing that the log shows']);
  });

  it('counts a push only for earlier commits of its branch', async () => {
    const log = commit(committed().run('git push origin cart'), 'Round the tax', 'cart', 'b52e1d3');
    log.run('git push origin docs').reply('Done.');
    expect((await shown(log, 'shipped')).at(-1)).toBe('2 commits on cart, 1 pushed');
  });
});

it('shows commits and reports from all over a long session', async () => {
  const [commits, reports] = [new ClaudeLog(), new ClaudeLog()];
  for (let part = 0; part < 40; part++) {
    commit(commits.prompt(`Build part ${part}`), `Part ${part}`, 'cart', String(1_000_000 + part));
    change(reports, `Build part ${part}`, `Added the part ${part}`);
  }
  for (const texts of [await shown(commits, 'shipped'), await shown(reports, 'done')]) {
    const parts = texts.flatMap((text) => /part (\d+)/i.exec(text)?.[1] ?? []).map(Number);
    expect(new Set(parts.map((part) => Math.floor(part / 10))).size).toBe(4);
    expect(parts.length).toBeLessThanOrEqual(8);
  }
});

it('takes the goal from a compaction that opens the log', async () => {
  const log = new ClaudeLog()
    .compact(
      'Summary:\n1. Primary Request and Intent:\n   Move the shop to Postgres. Keep the ids.',
    )
    .run('ls')
    .reply('Done.');
  expect(await shown(log, 'asked')).toEqual(['Before this log: Move the shop to Postgres.']);
});

it('tells of a plan at the end, and not of an interruption', async () => {
  const log = new ClaudeLog()
    .prompt('Plan the cache')
    .call('ExitPlanMode', { plan: '# Plan: Cache the prices\n\nSteps' })
    .deny()
    .prompt('[Request interrupted by user for tool use]');
  expect(await shown(log, 'open')).toEqual([
    'A plan is not carried out in this log: Cache the prices',
  ]);
  expect(await shown(log, 'decisions')).toEqual([]);
});

describe('trouble', () => {
  it('holds a fault reported after a change, but not the one that was the task', async () => {
    const log = change(new ClaudeLog(), 'The cart crashes when empty', 'Fixed the empty cart.');
    change(log, 'now the checkout crashed', 'Fixed the checkout.');
    expect(await shown(log, 'trouble')).toEqual(['You reported: “now the checkout crashed”']);
  });

  it('counts an API error that stopped a subagent, which handed no work on', async () => {
    const log = new ClaudeLog().prompt('Count the carts').call('Task', { prompt: 'Count them' });
    log.result('No count.', { details: { agentId: 'a1' } }).reply('There is no count.');
    const subagent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' })
      .prompt('Count them')
      .reply('API Error: Overloaded', { isApiErrorMessage: true });
    const { session } = await readSession([
      source(String(log), 'p/session-1.jsonl'),
      source(String(subagent), 'p/session-1/subagents/agent-a1.jsonl'),
    ]);
    expect(recapOf(session).trouble.map(({ text }) => text)).toEqual(['Only 1 API error']);
    expect(session.nodes.find(({ kind }) => kind === 'subagent')?.hint).toBe(
      'Stopped by an API error: Overloaded.',
    );
  });

  it('only counts one interruption, and tells of a run of them', async () => {
    const stopped = (times: number) => {
      const log = new ClaudeLog();
      for (let index = 0; index < times; index++)
        log.prompt(`Try way ${index}`).run('ls').prompt('[Request interrupted by user]');
      return log.turn('Start over with a new file');
    };
    expect(await shown(stopped(1), 'trouble')).toEqual(['Only 1 interruption']);
    expect(await shown(stopped(4), 'trouble')).toEqual([
      'You stopped the agent 4 times in a row, then said “Start over with a new file”',
    ]);
  });
});

describe('main points', () => {
  const priced = () => change(new ClaudeLog(), 'Price the cart', 'Added prices.');

  it('put a crash before milder reports', async () => {
    const log = change(priced(), 'The total is wrong', 'Fixed the total.');
    change(log, 'The page shows Uncaught TypeError: cart is undefined', 'Fixed the page.');
    expect(await shown(log, 'trouble')).toEqual([
      'You reported: “The page shows Uncaught TypeError: cart is undefined”',
      'You reported: “The total is wrong”',
    ]);
  });

  it('tell of skipped hooks', async () => {
    const log = priced()
      .prompt('Commit')
      .run('git commit -m "Prices"', 'Exit code 1\nlint hook failed', true)
      .run('git commit --no-verify -m "Prices"', '[cart a41f0c2] Prices');
    expect(await shown(log, 'trouble')).toEqual([
      'Git hooks were skipped with --no-verify, after a commit had failed',
    ]);
  });

  it('are unknown where the log has no results', async () => {
    const log = readFileSync('tests/fixtures/logs/cursor/transcript.jsonl', 'utf8');
    expect(await shown(log, 'trouble')).toEqual(['Unknown: the log does not say how 6 calls went']);
  });

  it('leave out restored test results', async () => {
    const log = priced().prompt('Tidy up').run('git checkout -- test-results/last.json');
    expect(await shown(log, 'trouble')).toEqual(['None seen']);
  });

  it('name a release, but not one that failed or was only tried out', async () => {
    const log = priced()
      .prompt('Release it')
      .run('git tag v1.2.0 && git push origin v1.2.0')
      .run('npm publish --dry-run')
      .run('gh release create v1.2.0', 'Exit code 1\nHTTP 403', true);
    expect(await shown(log, 'shipped')).toEqual(['Tagged v1.2.0']);
  });

  it('give the request with a report that names no work', async () => {
    const log = change(new ClaudeLog(), 'Price the cart', 'All checks pass.');
    change(log, 'Round the tax', 'Added rounding to the tax.');
    expect(await shown(log, 'done')).toEqual(['Price the cart → All checks pass.']);
  });

  it('take what is left from the paragraph under a heading', () => {
    const reply = 'Planned the cache.\n\n## ▶ Next Up\n\nCarry out the three plans';
    expect(wordsOfReply(reply).left).toEqual(['Carry out the three plans']);
  });
});

it('names a session of only commands by its report of work', async () => {
  const log = new ClaudeLog()
    .prompt('<command-message>tidy</command-message>\n<command-name>/tidy</command-name>')
    .say('Let me load the context.')
    .edit('/home/dev/shop/cart.ts')
    .reply('Removed the unused coupons.');
  expect((await read(log)).summary.title).toBe('Removed the unused coupons');
});

describe('outcome lines', () => {
  it.each([
    ['This will show you:\n- the colours\n\nAdded a colour test.', 'Added a colour test.'],
    ['Oh wait, that is odd! The build uses an old API.', 'The build uses an old API.'],
    ['The final layout:\n```\nsrc\n```\nMoved the tools to core.', 'Moved the tools to core.'],
    ['All 9 tests pass.\n\n## Summary\n- `cart.ts` — prices the cart', 'All 9 tests pass.'],
    ['Found the problem. The token cannot write.', 'Found the problem: The token cannot write.'],
  ])('skip lead-ins and asides: %j', (reply, outcome) => {
    expect(wordsOfReply(reply).outcome).toBe(outcome);
  });

  it('keep the report when a late background task draws a remark', async () => {
    const log = change(new ClaudeLog(), 'Price the cart', 'Added prices to the cart.')
      .prompt(
        '<task-notification><task-id>b1</task-id><status>completed</status></task-notification>',
      )
      .reply('That was the earlier test run, which also passed.');
    expect(numbered(await read(log), '1').hint).toBe('Added prices to the cart.');
  });
});

it('keeps a dozen and more chapters flat, and names them by the work', async () => {
  const log = new ClaudeLog();
  for (let part = 0; part < 14; part++) {
    change(log.wait(600), `hmm i think maybe we could do ${part}...`, `Added the coupon ${part}.`);
    for (let more = 0; more < 6; more++) log.turn('yes');
  }
  const chapters = (await read(log)).nodes.filter(({ kind }) => kind === 'chapter');
  expect(chapters.map(({ label }) => label)).toEqual(
    Array.from({ length: 14 }, (_, part) => `Added the coupon ${part}`),
  );
});

it('folds lesser items until all sections fit on a screen, and keeps what is open', async () => {
  const log = new ClaudeLog();
  const long = 'with words enough to run over the end of one line of the summary, and on';
  for (let part = 0; part < 12; part++) {
    change(log, `The page ${part} crashed ${long}`, `Fixed the page ${part} ${long}.`);
    commit(
      log.turn('a').turn('b').prompt('Commit'),
      `Page ${part} ${long}`,
      'cart',
      `${1e6 + part}`,
    );
  }
  const recap = recapOf(await read(log.reply('The migration has not been run.')));
  const main = Object.values(recap).flatMap((items) => items.filter(({ minor }) => !minor));
  expect(main.length).toBeLessThanOrEqual(16);
  expect(main).toEqual(expect.arrayContaining(recap.open));
  expect(recap.shipped).toHaveLength(13);
});
