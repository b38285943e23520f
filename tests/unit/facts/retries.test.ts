import { expect, it } from 'vitest';
import { endingOf } from '$lib/core/facts/ending';
import { setbacksIn } from '$lib/core/facts/setbacks';
import { eventsOf, ran, start } from './support';

it.each([
  ['git push origin main', 'git push -u origin main', true],
  ['git push origin main', 'git push origin tax', false],
  ['git stash pop', 'git stash list', false],
  ['git add a.md && git commit -m Tax', 'git add -f a.md && git commit -m Tax', true],
  ['git add a.md && git commit -m Tax', 'git add b.md && git commit -m Tip', false],
  ['pytest tests/a.py::one', 'pytest tests/', true],
  ['pytest tests/a.py', 'pytest tests/b.py tests/a.py', true],
  ['pytest tests/a.py tests/b.py', 'pytest tests/a.py', false],
  ['pytest tests', 'pytest tests --ignore=tests/slow', false],
  ['pytest a.py', 'pytest a.py --deselect a.py::one', false],
  ['F=a.py; mypy $F', 'F=b.py; mypy $F', false],
  ['python3 - <<EOF\nplot()\nEOF', 'python3 - <<EOF\nlook()\nEOF', false],
  ['./e2e.py', './e2e.py | head -60', false],
  ['go test ./cart -run Tax', 'go test ./cart', true],
  ['go test ./cart', 'go test ./cart -run Tax', false],
  ['cargo test', 'cargo test --lib', false],
])('after %s failed, knows whether %s put it right', async (failing, later, isFixed) => {
  const log = start().run(failing, 'Exit code 1\nno', true).run(later);
  expect(Boolean(setbacksIn(await eventsOf(log))[0]!.fixedBy)).toBe(isFixed);
});

it('takes no try for a success whose error a pipe let through', async () => {
  const error = 'error: could not write index';
  const log = start()
    .run('git stash', `Exit code 1\n${error}`, true)
    .run('git stash | head', error);
  expect(setbacksIn(await eventsOf(log))[0]!.fixedBy).toBeUndefined();
});

it('does not count a merge that git confirms among the failed tries', async () => {
  const log = start();
  for (const output of ['no', 'no', 'Updating 1234567..89abcde\nFast-forward'])
    log.run(
      `git merge tax${output === 'no' ? '' : ' && git stash pop'}`,
      `Exit code 1\n${output}`,
      true,
    );
  expect(setbacksIn(await eventsOf(log)).map(({ rounds }) => rounds)).toEqual([2, 1]);
});

it.each([
  [-1, 'answered'],
  [1, 'api-error'],
])('ends on an error that came %i minutes after the reply as %s', async (minutes, state) => {
  const log = start().reply('Done.').wait(minutes).record({ type: 'system', subtype: 'api_error' });
  expect(endingOf(await eventsOf(log))?.state).toBe(state);
});

it.each([
  ['pytest a.py; sed -i s/a/b/ b.py; pytest a.py', '3 passed in 0.1s\n1 failed, 2 passed in 0.1s'],
  ['bun run test', '[… 900 lines truncated …]\n 9 pass\n 0 fail'],
  ['npm test | tail -4', 'Tests  2 passed (2)\nweb\napi\nTests  3 passed (3)'],
])(
  'gives no count for %s, whose figures are not those of one whole run',
  async (command, output) => {
    const { check } = await ran(command, output);
    expect([check?.outcome === 'unknown', check?.passed]).toEqual([false, undefined]);
  },
);

it.each([
  ['F="a.ts b.ts"; sed -i s/a/b/ $F; echo over', 'over'],
  ['rm a.ts b.ts', 'remove a.ts? remove b.ts?'],
  ['git show main:a >/dev/null 2>&1 && git show main:a > a && echo back || echo none', 'none'],
])('sees no write in %s', async (command, output) => {
  expect((await ran(command, output)).changes).toEqual([]);
});

it.each([
  [
    'git checkout -qb tax && ls a.ts',
    'Exit code 1\nls: a.ts: No such file or directory',
    undefined,
  ],
  ['for f in *.md; do ./tidy $f; [ -n "$out" ] && echo $f; done', 'Exit code 1', undefined],
  ['./shop serve', 'Exit code 1\nError: \n   0: Port in use', 'Error: Port in use'],
  ['go test ./...', 'Exit code 1\nFAIL\nFAIL\tshop/cart\t0.1s', 'FAIL shop/cart 0.1s'],
])('tells what went wrong in %s', async (command, output, message) => {
  expect((await ran(command, output)).failure?.message).toBe(message);
});

it('takes a pull request that was closed already for one that this call did not close', async () => {
  const { git } = await ran('gh pr close 4', '! Pull request dev/shop#4 (Tax) is already closed');
  expect(git).toEqual([{ action: 'close', number: 4, wasSo: true }]);
});

it('sees no chase in one program that failed at three different things', async () => {
  const log = start();
  for (const number of [1, 2, 3]) log.run(`gh pr ready ${number}`, 'Exit code 1\nno', true);
  expect(setbacksIn(await eventsOf(log)).map(({ kind }) => kind)).not.toContain('chase');
});

it.each([
  ['cp .env.example .env', ['/home/dev/shop/.env']],
  ['cp a.ts src/', ['/home/dev/shop/src/a.ts']],
  ['cp a.ts src', []],
])('names what %s wrote only where that is clear', async (command, paths) => {
  expect((await ran(command)).changes.map(({ path }) => path)).toEqual(paths);
});

it.each([
  ['git pull -q', '', { subject: 'git pull -q', mayBeIdle: true }],
  [
    'gh pr merge 4 -d; git pull',
    'Updating 1234567..89abcde\nAlready up to date.',
    { subject: 'gh pr merge 4 -d' },
  ],
])('does not say that the pull in %s moved the branch', async (command, output, act) => {
  expect((await ran(command, output)).git.at(-1)).toMatchObject({ action: 'reset', ...act });
});

it.each([
  ['./serve', 'Exit code 137\n[Request interrupted by user for tool use]\nERROR: slow start'],
  ['go test ./cmd', '?   \tshop/cmd\t[no test files]'],
  ["go test -run '^$' -bench=. ./cart", 'PASS\nok  \tshop/cart\t2.1s'],
])('sees neither a check nor a failure in %s', async (command, output) => {
  const { check, failure } = await ran(command, output);
  expect([check, failure]).toEqual([undefined, undefined]);
});
