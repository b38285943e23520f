import { describe, expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { setbacksIn } from '$lib/core/facts/setbacks';
import type { ClaudeLog } from '../../support/claude-log';
import { eventsOf, ran, start } from './support';

const CART = '/home/dev/shop/cart.ts';

const lastFacts = async (log: ClaudeLog) =>
  factsOf((await eventsOf(log)).findLast(({ entry }) => entry.kind === 'call')!);

describe('a check that never started', () => {
  it.each([
    ['cd web && npm test', 'Exit code 1\nbash: cd: web: No such file or directory'],
    ['cd api && pytest; echo "exit=$?"', 'zoxide: no match found\nexit=1'],
    ['pnpm lint', 'Exit code 1\nCommand "eslint" not found'],
    ['npx vitest run 2>&1 | tail', 'sh: vitest: command not found'],
    ['bun run lint', 'Exit code 127\n$ biome check .\nbash: biome: command not found'],
    ['gofmt -w a.go && go build . | head; echo over', "a.go:3:6: expected '(', found x\nover"],
    [
      'nx lint api | tail',
      'sh: uvx: command not found\nNX Running target lint for project api failed',
    ],
    ['pnpm --filter web build | tail', 'No projects matched the filters in "/home/dev/shop"'],
    ['go vet ./... | head; ls', 'pattern ./...: directory prefix . does not contain main module'],
  ])('is a failure and no check: %s', async (command, output) => {
    const { check, failure } = await ran(command, output);
    expect(check).toBeUndefined();
    expect(output).toContain(failure!.message);
  });

  it('is not assumed from a program that the shell’s profile misses', async () => {
    const { check, failure } = await ran(
      'npm test | tail',
      '.bashrc: nvm: command not found\nseed 4',
    );
    expect([check?.outcome, failure]).toEqual(['unknown', undefined]);
  });

  it('is no check where a hook blocked the call', async () => {
    const log = start().call('Bash', { command: 'npm test' });
    const { check, failure } = await lastFacts(log.result('Guard blocked this', { error: true }));
    expect([check, failure?.message]).toEqual([undefined, 'Guard blocked this']);
  });
});

it.each([
  ['go test ./cart -run Typo -v', 'PASS\nok  \tshop/cart\t0.2s [no tests to run]'],
  ['npx jest --passWithNoTests typo', 'No tests found, exiting with code 0'],
  ['vale notes.mdx', '✔ 0 errors, 0 warnings and 0 suggestions in 0 files.'],
  ['bun -e "console.log(a.check-b)"', '3'],
  ['gofmt -d cart.go', '-a\n+b'],
])('%s checked nothing', async (command, output) => {
  const { check, failure } = await ran(command, output);
  expect([check, failure]).toEqual([undefined, undefined]);
});

it.each([
  ['bun test | tail -4', ' 9 pass\n 0 fail\n 2 errors\nRan 9 tests across 3 files.', 'failed'],
  [
    'npx vitest run | tail -4',
    'Test Files  1 failed | 2 passed (3)\nTests  8 passed (8)',
    'failed',
  ],
  [
    'npx biome check | tail -2',
    'check ━━\n× Some errors were emitted while running checks.',
    'failed',
  ],
  ['pnpm -F web test | tail -1', 'Exit status 1', 'failed'],
  ['bun test | grep pass', ' 9 pass', 'unknown'],
  ['npx playwright test | tail -1', '  9 passed (3.1s)', 'unknown'],
  [
    'npx playwright test | tail -3',
    '[chromium] › a.ts › x\n[chromium] › a.ts › y\n9 passed',
    'unknown',
  ],
  ['golangci-lint run | tail', 'level=error msg="typechecking error"\n0 issues.', 'unknown'],
  ['npm run verify | tail -3', 'a\nb\nIndexed 12 pages', 'unknown'],
  ['npm run build | head -2', '> shop@1.0.0 build\n> vite build', 'unknown'],
  ['npx tsc | grep -v tests/', '', 'unknown'],
  ['npx tsc | grep -v "Cannot find"', '', 'unknown'],
  ['npx tsc | grep -v warning', '', 'passed'],
  ['go test ./... | grep -vE "noise|^# " | tail', 'ok  \tshop/a\t0.1s', 'passed'],
  ['go test ./... | grep -vi "noise\\|fail" | tail', 'ok  \tshop/a\t0.1s', 'unknown'],
  ['go test ./... -v | grep PASS', 'PASS', 'unknown'],
  ['go test ./cart -v | grep PASS', 'PASS', 'passed'],
  ['pnpm generate && pnpm test', 'Exit code 1\na.ts(1,2): error TS2304: x', 'unknown'],
  ['pnpm install && pnpm test', 'Exit code 1\nELIFECYCLE Command failed', 'unknown'],
  ['pnpm format && pnpm typecheck', 'Exit code 1\na.ts(1,2): error TS2304: x', 'failed'],
  ['pnpm generate && pnpm test', 'Exit code 1\nFAIL a.test.ts', 'failed'],
  ['gofmt -w a.go && go build .', 'Exit code 1\na.go:3:6: undefined: x', 'failed'],
  ["bun test | grep '(fail)' | wc -l", '   17', 'failed'],
  ['npx tsc | grep -c "error TS"', '0', 'unknown'],
  ['npm test | grep -c error', '3', 'unknown'],
  ['mise run check | grep -v noise | tail -5', 'Finished in 8s', 'passed'],
  ['mise run check | grep -v ERROR | tail -5', 'Finished in 8s', 'unknown'],
  ['bun build a.ts | head', 'Bundled 9 modules in 2ms', 'passed'],
  ['npx tsc | tail; ./tidy.sh', '× Some errors were emitted while running checks.', 'unknown'],
  ['go vet ./... && ./e2e.sh', 'Exit code 1\n--- FAIL: TestCart', 'unknown'],
  ['pnpm biome check . | tail -1', '× Some errors were emitted while running checks.', 'failed'],
  ['pnpm vitest | tail -3', 'a\nb\nc', 'unknown'],
  ['timeout 9 pnpm verify | tail -3', 'a\nb\nc', 'unknown'],
  ['pnpm verify | tail -3', 'a\nb\nIndexed 12 pages', 'passed'],
  ['bun test | tail -3', ' 0 fail\n 30 expect() calls\nRan 9 tests across 3 files.', 'passed'],
  ['go test ./... | grep -v ^ok; echo over', '?   \tshop/cmd\t[no test files]\nover', 'passed'],
  ['go test ./... -run A', 'ok  \tshop/a\t0.1s\nok  \tshop/b\t0.2s [no tests to run]', 'passed'],
  ['npm run build | tail -1', 'ƒ  (Dynamic)  server-rendered on demand', 'passed'],
  ['npm run build | tail -1', '✓ built in 1.20s', 'passed'],
])('%s, printing %j, is %s', async (command, output, outcome) => {
  expect((await ran(command, output)).check?.outcome).toBe(outcome);
});

it.each([
  ['mise run check', '', undefined],
  ['npm run verify', '8 passed in 1s', 'test'],
  ['npm run lint:check', '', 'lint'],
  ['ruff check', '', 'lint'],
])('%s, printing %j, is of the kind %s', async (command, output, kind) => {
  expect((await ran(command, output)).check?.kind).toBe(kind);
});

it('gives no count that a filter removed or that is printed twice', async () => {
  const cut = (await ran('bun test | grep fail', ' 3 fail')).check;
  expect([cut?.failed, cut?.passed]).toEqual([3, undefined]);
  const tally = 'Tests  2 failed | 8 passed (10)';
  const twice = await ran(
    'npm test > /tmp/o; tail /tmp/o; grep Tests /tmp/o',
    `${tally}\n${tally}`,
  );
  expect([twice.check?.outcome, twice.check?.failed]).toEqual(['failed', undefined]);
});

it('tells of tests that passed beside a linter whose verdict is hidden', async () => {
  const { check } = await ran('npm run lint | grep cart; npm test | tail -2', '8 passed in 1s');
  expect(check).toMatchObject({ outcome: 'passed', command: 'npm test', isPartial: true });
});

it('does not count a file that failed to load as a failed test', async () => {
  const alone = (await ran('pytest | tail -1', '3 passed, 1 error in 0.20s')).check;
  expect([alone?.outcome, alone?.failed]).toEqual(['failed', undefined]);
  expect((await ran('pytest | tail -1', '2 failed, 1 error in 0.20s')).check?.failed).toBe(2);
});

it.each([
  ['/home/dev/shop  a41f0c2 [main]\n/tmp/job-1      a41f0c2 [job]', undefined],
  ['/home/dev/blog  a41f0c2 [main]\n/tmp/job-1      a41f0c2 [job]', true],
])('knows a worktree from the list %j', async (list, elsewhere) => {
  const log = start().run('git worktree list', list);
  const { git } = await lastFacts(log.run('cd /tmp/job-1 && git commit -m A', '[job b52e1d3] A'));
  expect(git.map((act) => act.elsewhere)).toEqual([elsewhere]);
});

it.each([
  [
    'bun run lint && bun test | tail',
    'Checked 2 files in 1ms. No fixes applied.\nFound 4 errors.',
    undefined,
  ],
  ['ruff check && mypy . && pytest', 'All checks passed!\na.py:3: error: No name', undefined],
  ['go vet && go test', '--- FAIL: TestCart (0.00s)\nFAIL', 'test'],
  ['pytest && mypy .', '3 passed in 0.1s\na.py:3: error: No name', 'lint'],
])('blames a kind of check in `%s` only on evidence', async (command, output, kind) => {
  const { check } = await ran(command, `Exit code 1\n${output}`);
  expect([check?.outcome, check?.kind]).toEqual(['failed', kind]);
});

it.each([
  ['eslint . | tail', '✖ 4 problems (0 errors, 4 warnings)', 'passed'],
  [
    'npm run lint | tail',
    '✖ 4 problems (0 errors, 4 warnings)\nESLint found too many warnings (maximum: 0).',
    'failed',
  ],
  ['turbo test | grep Failed', 'Failed:    web#test', 'failed'],
  [
    'go test ./... | tail',
    '/home/dev/.bashrc: line 1: nvm: command not found\nok  \tshop\t0.1s',
    'passed',
  ],
])('decides `%s` from %j', async (command, output, outcome) => {
  expect((await ran(command, output)).check?.outcome).toBe(outcome);
});

it.each([
  '/home/dev/.zshrc:3: command not found: nvm',
  'warning: could not open directory: Permission denied',
  'ls: old: No such file or directory',
])('quotes the fatal line, and not %j', async (noise) => {
  const { failure } = await ran('./deploy', `Exit code 1\n${noise}\nError: no target`);
  expect(failure?.message).toBe('Error: no target');
});

describe('shell writes', () => {
  it('does not delete a file twice', async () => {
    const log = start().run('mv src/a.ts src/b.ts', '').run('git rm src/a.ts lib/a.ts', '');
    expect((await lastFacts(log)).changes.map(({ path }) => path)).toEqual([
      '/home/dev/shop/lib/a.ts',
    ]);
  });

  it.each([
    ['rm -f cart.ts', ''],
    ['rm -rf dist', ''],
    ['rm cart.ts 2>/dev/null; echo over', 'over'],
    ['cp -n a.env b.env', ''],
    ['cp -R themes/dark themes/dim', ''],
    ['Remove-Item a.txt -ErrorAction SilentlyContinue', ''],
    ['cd web && make; rm cart.ts', 'bash: cd: web: No such file or directory'],
    ['test -f a && cp a b; echo over', 'over'],
    ['npm test && rm a.ts; echo over', 'FAIL a.test.ts\nover'],
    ['echo a > no/a.go; go test; ls', 'bash: no/a.go: No such file or directory\nFAIL'],
    ['Remove-Item Env:\\PORT', ''],
  ])('%s shows none', async (command, output) => {
    expect((await ran(command, output)).changes).toEqual([]);
  });

  it.each([
    ["sed -i.bak 's/a/b/' a.ts && rm a.ts.bak", ['update a.ts']],
    ['rm bun.lock && bun install', ['update bun.lock']],
    ["sed -i 's/a/b/' a.ts && git checkout -- a.ts", []],
  ])('tells what is left after %s', async (command, left) => {
    const { changes } = await ran(command);
    expect(changes.map(({ action, path }) => `${action} ${path.split('/').at(-1)}`)).toEqual(left);
  });

  it('takes each file of a PowerShell list', async () => {
    const { changes } = await ran('Remove-Item -Path a.txt, b.txt,c.txt', '');
    expect(changes.map(({ path }) => path.slice(-5))).toEqual(['a.txt', 'b.txt', 'c.txt']);
  });

  it('takes `rm -f` of a file that the session has met for a deletion', async () => {
    const { changes } = await lastFacts(start().edit(CART, 'a', 'b').run('rm -f cart.ts', ''));
    expect(changes).toMatchObject([{ path: CART, action: 'delete' }]);
  });

  it('takes `rm -rf` of a folder for a deletion if the session has met a file in it', async () => {
    const log = start().edit('/home/dev/shop/old/a.ts').run('rm -rf old dist', '');
    expect((await lastFacts(log)).changes).toMatchObject([{ path: '/home/dev/shop/old' }]);
  });

  it('does not take the value of a PowerShell option for the file', async () => {
    const { changes } = await ran('"a" | Out-File -Encoding utf8 a.txt', '', 'PowerShell');
    expect(changes.map(({ path }) => path)).toEqual(['/home/dev/shop/a.txt']);
  });
});

it.each([
  ['git push origin v1.2.0', ' * [new tag] v1.2.0 -> v1.2.0', []],
  ['git push origin main --tags', '', [{ action: 'push', branch: 'main' }]],
  ['git push origin cart', ' 1234567..89abcde logs -> logs', [{ action: 'push', branch: 'cart' }]],
  ['git checkout main', "Already on 'main'", [{ action: 'branch', wasSo: true }]],
  ['gh pr view 4 --json state', '{"state":"MERGED"}', [{ action: 'merge', wasSo: true }]],
  ['git commit -m Cart | tail -1', ' create mode 100644 a.h', [{ action: 'commit' }]],
  ['git pull | tail', 'Updating 1234567..89abcde\nerror: Your local changes\nAborting', []],
  ['git pull | tail', 'Updating 1234567..89abcde', [{ action: 'reset', hash: '89abcde' }]],
  ['gh pr close 4', '', [{ action: 'close', number: 4 }]],
  ['gh pr merge 4', '✓ Pull request #4 will be added to the merge queue', []],
])('%s, printing %j', async (command, output, acts) => {
  expect((await ran(command, output)).git).toMatchObject(acts);
});

describe('undone work', () => {
  const edited = () => start().edit(CART, 'a', 'b');
  const committed = () => edited().run('git commit -am Cart', '[main a41f0c2] Cart');

  it.each([
    [edited, 'git reset --hard', true],
    [edited, 'git checkout -- cart.ts', true],
    [edited, 'git restore .', true],
    [committed, 'git reset --hard HEAD~1', true],
    [start, 'git revert --no-edit a41f0c2', true],
    [start, 'git reset --hard', false],
    [committed, 'git reset -q --hard', false],
    [edited, 'git checkout -- package-lock.json', false],
    [committed, "sed -i 's/a/b/' cart.ts && git checkout -- cart.ts", false],
    [committed, 'git branch cart && git reset --hard HEAD~1', false],
  ])('case %#', async (before, command, isUndone) => {
    const setbacks = setbacksIn(await eventsOf(before().run(command, '')));
    expect(setbacks.some(({ kind }) => kind === 'reverted')).toBe(isUndone);
  });
});

const CLIPPY = 'cargo clippy >/dev/null 2>&1 && echo "CLIPPY: clean" || echo "CLIPPY: FAILED"';
const TWICE =
  'cargo clippy >/dev/null && echo clean || echo no; npm run build >/dev/null && echo clean; ls';
const BUILDING = "building '/nix/store/a1-shop.drv'...";

it.each([
  [CLIPPY, 'CLIPPY: clean', 'passed'],
  [CLIPPY, 'CLIPPY: FAILED', 'unknown'],
  [TWICE, 'clean\nclean', 'passed'],
  [TWICE, 'no\nclean', 'unknown'],
  ['nix build 2>&1 | tail -5', BUILDING, 'passed'],
  ['nix build 2>&1 | tail -5', `${BUILDING}\nFor full logs, run nix log`, 'unknown'],
  ['nix build 2>&1 | head -1', BUILDING, 'unknown'],
  ['nix build 2>&1 | grep building', BUILDING, 'unknown'],
  ['bun build a.ts --compile || echo no', '[9ms]  bundle  7 modules\n[17ms] compile  a', 'passed'],
])('judges %s by the words %j', async (command, output, outcome) => {
  expect((await ran(command, output)).check?.outcome).toBe(outcome);
});

it('counts tests once where the client wrote the output twice', async () => {
  const output = '(fail) cart > adds [1ms]\n\n 4 pass\n 1 fail';
  const { check } = await ran('bun test 2>&1', `Exit code 1\n${output}\n\n${output}`);
  expect(check).toMatchObject({ passed: 4, failed: 1 });
});

it.each([
  [
    'mypy . | tail -1 && pyright | tail -2',
    'Success: no issues found in 2 source files\n  a.py:1:6 - warning: Stub file not found\n0 errors, 1 warning, 0 informations',
    'passed',
  ],
  [
    'mypy a | tail -1; mypy b | grep Success',
    'Success: no issues found in 2 source files',
    'unknown',
  ],
  ['yarn test | tail -2', '  Duration  1.5s\nDone in 1.93s.', 'passed'],
  ['prek run -a 2>&1 | tail -15', 'ruff.......Passed\nmypy.......Passed', 'passed'],
  ['prek run -a 2>&1 | tail -2', 'ruff.......Passed\nmypy.......Passed', 'unknown'],
  ['pnpm lint >/dev/null; echo "lint: $?"', 'lint: 0', 'passed'],
  [
    'npx tsc | tail -3; npx vitest run | tail -5',
    'Test Files  1 passed (1)\nTests  2 passed (2)\nStart at  10:00:00\nDuration  1.2s',
    'passed',
  ],
  [
    'black --check . | tail -1',
    '1 file would be reformatted, 3 files would be left unchanged.',
    'failed',
  ],
  [
    'docker build . 2>&1 | tail -4',
    '#4 COPY . .\n#4 DONE 0.1s\n\nView build details: docker-desktop://x',
    'passed',
  ],
])('judges each program of %s by its own words', async (command, output, outcome) => {
  const { check } = await ran(command, output);
  expect([check?.outcome, check?.isPartial]).toEqual([outcome, undefined]);
});

it.each([
  [
    'gh pr merge 7 --squash -d 2>&1 | tail -2',
    ' a.ts | 2 +-\n 1 file changed, 1 insertion(+)',
    true,
  ],
  ['gh pr merge 7 --squash 2>&1 | tail -1', '', true],
  ['gh pr merge 7 -s | tail -1; git pull; git log --oneline -1', 'abc1234 Add the cart (#7)', true],
  ['gh pr merge 7 -s -d 2>&1 | tail -1', 'failed to delete local branch cart: in use', true],
  [
    'gh pr merge 7 -s -d 2>&1 | tail -1; git pull | tail -1',
    ' 1 file changed, 1 insertion(+)',
    false,
  ],
  ['gh pr merge 7 -s 2>/dev/null | tail -1', '', false],
  [
    'gh pr merge 7 -s 2>&1 | tail -1',
    'To use administrator privileges to immediately merge the pull request, add the `--admin` flag.',
    false,
  ],
])('sees whether %s merged', async (command, output, isMerged) => {
  const { git } = await ran(command, output);
  expect(git.some(({ action, number }) => action === 'merge' && number === 7)).toBe(isMerged);
});

it.each([
  ['git config --global user.name Dev', true],
  ['git config --unset core.hooksPath', true],
  ['git branch cart', true],
  ['git config user.name', false],
  ['git config --get-regexp alias.x y', false],
  ['git branch --contains abc1234', false],
])('tells whether a failed %s was more than a look', async (command, isFailure) => {
  const { failure } = await ran(command, 'Exit code 1\nerror: could not lock config file');
  expect(Boolean(failure)).toBe(isFailure);
});

it('takes a task named ci for a check, but not `npm ci`', async () => {
  const checks = await Promise.all(['mise run ci', 'npm run ci', 'npm ci'].map((one) => ran(one)));
  expect(checks.map(({ check }) => check?.outcome)).toEqual(['passed', 'passed', undefined]);
});

it('leaves a trailer that a hook added out of a subject', async () => {
  const { git } = await ran('git commit -m "Add tax"', '[main 1a2b3c4] Add tax Change-Id: 71c0');
  expect(git[0]!.subject).toBe('Add tax');
});

it('keeps the notes that the user wrote with an answer, or in its place', async () => {
  const questions = ['Tax?', 'Tip?'].map((question) => ({ question, options: [{ label: 'Yes' }] }));
  const details = {
    questions,
    answers: { 'Tax?': 'Yes', 'Tip?': '(notes only)' },
    annotations: { 'Tax?': { notes: 'round it' }, 'Tip?': { notes: 'ask me later' } },
  };
  const log = start().call('AskUserQuestion', { questions }).result('Answered', { details });
  expect((await eventsOf(log)).at(-1)!.entry.answers).toEqual(['Yes, round it', 'ask me later']);
});

it.each([
  [
    'pytest -q | tail -2',
    '/home/dev/.claude/shell-snapshots/a.sh: line 3: alias: --: not found\n3 passed in 0.1s',
    'passed',
  ],
  [
    'time eslint . 2>&1 | tail',
    'eslint . 2>&1  1.88s user 0.71s system 189% cpu 6.121 total',
    'passed',
  ],
  ['eslint . 2>&1 | tail -60', 'Oops! Something went wrong! :(', 'failed'],
  ['npm run build | tail -3', 'ui build: a.js\nui build: b.js\nui build: Done', 'passed'],
  ['prek run -a | grep -E "Passed|Failed"', 'ruff.......Passed', 'passed'],
  ['prek run -a | grep Failed', '', 'unknown'],
  ['pnpm typecheck | grep -E "successful|Failed"', 'Tasks:    5 successful, 5 total', 'passed'],
  ['pnpm typecheck | grep successful', 'Tasks:    5 successful, 5 total', 'unknown'],
  ['pnpm --filter wob build', 'No projects matched the filters in "/home/dev/shop"', undefined],
])('looks past what is not the check’s in %s', async (command, output, outcome) => {
  expect((await ran(command, output)).check?.outcome).toBe(outcome);
});

it.each([
  ['ls bin && tsc | head', 'tsc\nbin/tsc: Zeile 20: exec: node: Nicht gefunden.', undefined],
  ['bats cart.bats', '1..2\nok 1 tax # skip no docker\nok 2 tip # skip no docker', undefined],
  ['bats cart.bats', '1..2\nok 1 tax # skip no docker\nok 2 tip', 'passed'],
  ['eslint . -o report.json; python3 sum.py', '', 'unknown'],
  ['pnpm node --run check', '', 'passed'],
])('tells whether %s checked anything', async (command, output, outcome) => {
  expect((await ran(command, output)).check?.outcome).toBe(outcome);
});

it.each([
  ['Exited with code 0.Final output:\n\nfine', 'passed'],
  ['Exited with code 1.Final output:\n\nno', 'failed'],
  ['Timed out. Final output:\n\nRUN', 'unknown'],
])('judges a check in Zed’s terminal by %j', async (output, outcome) => {
  expect((await ran('npm test', output, 'mcp__acp__Bash')).check?.outcome).toBe(outcome);
});

it('takes no commit from a wrapper that exits with 0 and says that git failed', async () => {
  const output = 'FAILED: git commit\nhusky - pre-commit script failed (code 1)';
  const { git, failure } = await ran('rtk git commit -m Tax', output);
  expect(git).toEqual([]);
  expect(failure).toBeDefined();
});

it('takes the checksum of a missing file for a look', async () => {
  const output = 'Exit code 1\nmd5sum: a.bin: No such file or directory';
  expect((await ran('md5sum a.bin', output)).failure).toBeUndefined();
});

it('does not blame a build that succeeded for the errors of a program after it', async () => {
  const output = 'Exit code 1\n✓ built in 2s\ndist/a.js:3:1: error: too large';
  expect((await ran('vite build | tail; size-guard dist', output)).check?.outcome).toBe('unknown');
});

it('names a command behind a long setting', async () => {
  const { commands } = await ran(`PATH=${'/opt/tools/bin:'.repeat(20)} cargo test -p cart`);
  expect(commands[0]!.text).toBe('PATH=… cargo test -p cart');
});

it('keeps a PowerShell argument in brackets with its command', async () => {
  const { commands } = await ran('./watch.ps1 -Sha (git rev-parse HEAD)', '', 'PowerShell');
  expect(commands.at(-1)!.text).toBe('./watch.ps1 -Sha $(git rev-parse HEAD)');
});
