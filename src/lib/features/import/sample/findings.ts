// The sample's long turn, in which the agent works through a review on its own.
import type { LogWriter } from './writer';

const TESTS = 'npm test';

export function testsPass(log: LogWriter, count: number): void {
  const output = ` Test Files  9 passed (9)\n      Tests  \x1b[32m${count} passed\x1b[39m (${count})`;
  log.run(TESTS, output, { seconds: 38 }, 'Run the tests');
}

function testsDeadlock(log: LogWriter): void {
  const output =
    'Exit code 1\n FAIL  test/expiry.test.ts > expires while a webhook arrives\nError: deadlock detected\n\n      Tests  1 failed | 50 passed (51)';
  log.run(TESTS, output, { error: true, seconds: 52 }, 'Run the tests');
}

function startBranch(log: LogWriter, branch: string): void {
  const output = `Switched to a new branch '${branch}'`;
  log.run(`git switch -c ${branch}`, output, { seconds: 1 }, 'Start a branch for this finding');
}

function openPullRequest(
  log: LogWriter,
  number: number,
  hash: string,
  branch: string,
  title: string,
): void {
  log.run(`git add -A && git commit -m "${title}"`, `[${branch} ${hash}] ${title}`);
  log.run(
    `git push -u origin ${branch} && gh pr create --title "${title}" --body "From the review."`,
    `https://github.com/example/shop/pull/${number}`,
    { seconds: 4 },
  );
}

function refunds(log: LogWriter): void {
  log.say('I’ll check each finding against the code first, starting with the refunds.');
  log.read('src/refund.ts', 'export const refund = (cents: number) => payments.refund(cents);');
  startBranch(log, 'fix/refund-amounts');
  log.say('The finding holds. I’ll refuse any amount that is not positive.');
  log.edit('src/refund.ts', 'payments.refund(cents)', 'payments.refund(positive(cents))');
  testsPass(log, 49);
  openPullRequest(log, 41, '9d02c4e', 'fix/refund-amounts', 'Check refund amounts before saving');
}

function expiry(log: LogWriter): void {
  const file = 'src/jobs/expire.ts';
  log.say(
    'Negative refunds were accepted; that is fixed and they are now refused. Next, orders that stay pending.',
  );
  log.read(file, 'for (const order of await stale()) await expire(order);');
  startBranch(log, 'fix/expire-pending');
  log.say('I’ll lock the order row while it expires.');
  log.edit(file, 'await expire(order)', 'await withLock(order, expire)');
  testsDeadlock(log);
  log.edit(file, 'withLock(order, expire)', 'withLock(order, expire, { wait: 500 })');
  testsDeadlock(log);
  log.edit(file, '{ wait: 500 }', '{ wait: 500, retries: 3 }');
  testsDeadlock(log);
  log.say('The lock deadlocks with the webhook handler. I’ll drop it for one conditional update.');
  log.run(`git restore ${file}`, '', { seconds: 1 }, 'Take the row lock out again');
  log.edit(file, 'await expire(order)', "await expireIf(order, 'pending')");
  testsPass(log, 51);
  openPullRequest(log, 42, 'e57b1a8', 'fix/expire-pending', 'Expire orders that stay pending');
}

function oldEndpoint(log: LogWriter): void {
  log.say('Locking the row deadlocked; a conditional update works. Now the old endpoint.');
  startBranch(log, 'chore/warn-old-endpoint');
  log.edit('src/routes/charge.ts', "'/v1/charge', ", "'/v1/charge', warnDeprecated, ");
  testsPass(log, 52);
  openPullRequest(
    log,
    43,
    '7be20d1',
    'chore/warn-old-endpoint',
    'Log each call to the old endpoint',
  );
}

export function reviewFindings(log: LogWriter): void {
  log.prompt(
    'Work through the three review findings. Check each one, and fix it in a PR of its own.',
    4,
  );
  refunds(log);
  expiry(log);
  oldEndpoint(log);
  log.finish('All three findings held, and each has a pull request: #41, #42 and #43.');
}
