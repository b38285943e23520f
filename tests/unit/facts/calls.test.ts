import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { diffOf } from '$lib/core/facts/diff';
import { summarizeChanges } from '$lib/core/facts/line-counts';
import { readOutput } from '$lib/core/facts/output';
import { readScript } from '$lib/core/facts/script';
import { shippedIn } from '$lib/core/facts/shipped';
import { readSession } from '../../support/read';
import { eventsOf, ran, start } from './support';

const TYPE_ERROR = "src/cart.ts(4,2): error TS2304: Cannot find name 'total'.";
const GO_OK = 'ok  \tshop/cart\t0.2s';

describe('checks', () => {
  it.each([
    ['npm test && npm run lint', 'Exit code 1\nTests  12 passed (12)\nboom', 'lint'],
    ['npm run lint && npm test', 'Exit code 1\nTests  2 failed | 10 passed (12)', 'test'],
    ['npm run build && npm test', 'Exit code 1\nboom', undefined],
    ['npm run build', 'Exit code 1\nboom', 'build'],
  ])('blames only the check that failed in %s', async (command, output, kind) => {
    const { check } = await ran(command, output);
    expect([check?.outcome, check?.kind]).toEqual(['failed', kind]);
  });

  it.each([
    ['npm test', '', 'passed'],
    ['npm test', 'Exit code 1\nboom', 'failed'],
    ['cd web && CI=1 timeout 60 npx vitest run', '', 'passed'],
    ['bash -lc "cd api && uv run python -m pytest -q"', '', 'passed'],
    ['npx tsc --noEmit 2>&1 | head', TYPE_ERROR, 'failed'],
    ['npx tsc --noEmit 2>&1 | head', '', 'passed'],
    ['npm run check 2>&1 | grep cart', TYPE_ERROR, 'failed'],
    ['npm run check 2>&1 | grep cart', '', 'unknown'],
    ['npm run check 2>&1 | grep cart', 'Exit code 1', 'unknown'],
    ['go vet ./... | head', 'cart/sum.go:9:2: unreachable code', 'failed'],
    ['go test ./... | tail -3', `${GO_OK}\n${GO_OK}\n${GO_OK}`, 'passed'],
    ['go test ./... | head -2', `${GO_OK}\n${GO_OK}`, 'unknown'],
    ['go test ./... | grep ok', GO_OK, 'unknown'],
    ['npm test || true', 'something', 'unknown'],
    ['npm test; echo finished', 'finished', 'unknown'],
    ['npm test > log 2>&1; echo "exit=$?"', 'exit=0', 'passed'],
    ['npm test > log 2>&1; echo "exit=$?"', 'exit=1', 'failed'],
    ['npm test | tail -1; echo "exit=$?"', 'something\nexit=0', 'unknown'],
    ['make build && echo BUILD OK; ls', 'BUILD OK\nbin', 'passed'],
    ['make build | tail -1 && echo BUILD OK', 'something\nBUILD OK', 'unknown'],
    ['set -o pipefail; make build | tail -1', 'something', 'passed'],
    ['npm test', 'Command: npm test\nProcess running with session ID 7\nOutput:\n', 'unknown'],
    ['npm test', 'Command: npm test\nProcess exited with code 1\nOutput:\nboom', 'failed'],
    ['npm test &', '', 'unknown'],
    ['npm test', 'Exit code 143\nCommand timed out after 2m', 'unknown'],
    ['npm test && ./deploy', 'Exit code 1\nboom', 'unknown'],
    ['cargo clippy 2>&1 | tail -1', '    Finished `dev` profile target(s) in 2s', 'passed'],
    ['gofmt -l . && go vet ./...', 'cart/sum.go', 'failed'],
    ['gofmt -l . && go vet ./... && ls cart', 'sum.go', 'unknown'],
    ['gofmt -l . && go vet ./...', '', 'passed'],
    ['go test ./... | tail -9; go vet ./... | tail -5', `${GO_OK}\n`.repeat(6), 'passed'],
    ['go test ./... > log && echo ALL PASS || go test ./...', 'ALL PASS', 'passed'],
    ['npm test > log; git stash -q; npm test', '', 'unknown'],
    ['npx tsc | grep "error TS" | head', '', 'passed'],
    ['npx tsc | grep -v error | head', '', 'unknown'],
    ['npm run check | grep error | head', '', 'unknown'],
    ['. env/bin/activate && isort --check-only . && mypy .', 'Exit code 1', 'failed'],
    ['nx lint api | tail -1', ' NX   Successfully ran target lint for project api', 'passed'],
    [
      'nx lint api | grep -v noise; nx test api | grep -v noise',
      ' NX   Successfully ran target lint for project api',
      'unknown',
    ],
    ['nx lint api | grep -v noise', ' NX   Successfully ran target lint for project api', 'passed'],
    ['mise run //api:lint | tail -1', '[//api:lint] ERROR task failed', 'failed'],
    ['npm run build | tail -1', '> Build error occurred', 'failed'],
    ['set -e; for app in web api; do npm -w $app run lint; done', 'linted', 'passed'],
    ['for app in web api; do npm -w $app run lint; done', 'linted', 'unknown'],
    ['./gradlew :app:testDebug | tail -2', 'BUILD FAILED in 3s', 'failed'],
  ])('%s, printing %j, is %s', async (command, output, outcome) => {
    expect((await ran(command, output)).check?.outcome).toBe(outcome);
  });

  it.each([
    'grep -rn "npm test" docs',
    'git commit -m "make tests pass"',
    'npm install -D vitest',
    'npx tsc --version',
    "cat > run.sh <<'EOF'\nnpm test\nEOF",
    'npm run test:watch',
    'go run ./cmd/check',
  ])('%j is no check', async (command) => expect((await ran(command)).check).toBeUndefined());

  it.each([
    ['mix test', '410 tests, 0 failures', 410, 0],
    ['bundle exec rspec', '12 examples, 2 failures, 1 pending', 9, 2],
    ['pytest', '==== 1 failed, 19 passed, 8 deselected in 3.2s ====', 19, 1],
    ['python -m unittest', 'Ran 7 tests in 0.1s\n\nFAILED (failures=1, errors=1)', 5, 1],
    ['npx vitest run', ' Test Files  3 passed (3)\n      Tests  14 passed (14)', 14, 0],
    ['npx jest', 'Test Suites: 1 failed, 1 total\nTests:       2 failed, 5 passed, 7 total', 5, 2],
    [
      'cargo test',
      'test result: ok. 4 passed; 0 failed\ntest result: ok. 3 passed; 0 failed',
      7,
      0,
    ],
    ['bun test', ' 30 pass\n 1 fail', 30, 1],
    ['node --test', '# pass 6\n# fail 0', 6, 0],
    ['mvn test', '[INFO] Tests run: 9, Failures: 1, Errors: 0, Skipped: 2', 6, 1],
    ['dotnet test', 'Passed!  - Failed:     0, Passed:    21, Skipped:     0, Total:    21', 21, 0],
    ['pytest; npx jest', '3 passed in 1s\nTests:       4 passed, 4 total', 7, 0],
  ])('counts the tests of %s', async (command, output, passed, failed) => {
    const outcome = failed ? 'failed' : 'passed';
    expect((await ran(`${command} | tail`, output)).check).toMatchObject({
      outcome,
      passed,
      failed,
    });
  });

  it('gives the first real error, and one key to reruns', async () => {
    const first = await ran(
      'npm run check | head',
      `> tsc\n${TYPE_ERROR}\nnpm error command failed`,
    );
    expect(first.check?.error).toBe(TYPE_ERROR);
    expect((await ran('npm run check 2>&1')).check?.key).toBe(first.check?.key);
    expect((await ran('cd web && npm run check')).check?.key).not.toBe(first.check?.key);
  });

  it('does not decide a check that still runs', async () => {
    const log = start().call('Bash', { command: 'npm test' });
    log.result('Command running in background', { details: { backgroundTaskId: 'b1' } });
    const call = (await eventsOf(log)).find(({ entry }) => entry.kind === 'call')!;
    expect(factsOf(call).check?.outcome).toBe('unknown');
  });

  it('reads PowerShell', async () => {
    const script = 'Set-Location D:\\shop\\web; npm run build 2>&1 | Select-Object -Last 1';
    const { commands, check } = await ran(script, '✓ built in 2s', 'PowerShell');
    expect(commands).toMatchObject([{ name: 'npm build', folder: 'D:/shop/web', ownsExit: false }]);
    expect(check?.outcome).toBe('passed');
  });
});

it.each([
  ['grep -rn total src', 'Exit code 1', false],
  ['node sum.js | grep total', 'Exit code 1', false],
  ['sleep 5 && ./deploy', 'Exit code 1\nCommand aborted', false],
  ['node sum.js', 'Exit code 1\nTypeError: no', true],
  ['node sum.js; ls out 2>/dev/null', 'Exit code 2\n42', false],
  ['node sum.js && ls out', 'Exit code 2\n42', true],
  ['git branch -d cart', "Exit code 1\nerror: cannot delete branch 'cart'", true],
  ['git remote add origin ../shop', 'Exit code 3\nerror: remote origin already exists.', true],
  ['git remote get-url origin', "Exit code 2\nerror: No such remote 'origin'", false],
  ['cd web && grep -r total .', 'Exit code 1\nbash: cd: web: No such file or directory', true],
])('%s, printing %j, fails in a way that matters: %s', async (command, output, matters) => {
  expect(Boolean((await ran(command, output)).failure)).toBe(matters);
});

describe('git', () => {
  const PULL = 'https://github.com/acme/shop/pull/41';
  it.each([
    [
      'git commit -m Sum',
      '[main 1a2b3c4] Sum',
      [{ hash: '1a2b3c4', branch: 'main', subject: 'Sum' }],
    ],
    ["git commit -q -F - <<'EOF'\nSum\n\nWhy\nEOF", '', [{ action: 'commit', subject: 'Sum' }]],
    [
      `git commit -qm "$(cat <<'EOF'\nSum\nEOF\n)"; git log -1 --oneline`,
      '1a2b3c4 Sum',
      [{ hash: '1a2b3c4' }],
    ],
    [
      'git commit -qm Sum; git log -1 --oneline',
      'nothing to commit, working tree clean\n1a2b3c4 Old',
      [],
    ],
    ['git commit -m Sum | tail -1', 'husky - pre-commit script failed', []],
    [
      'git commit -m Sum && git push',
      'Exit code 1\n[main 1a2b3c4] Sum\nerror: failed',
      [{ hash: '1a2b3c4' }],
    ],
    ['git commit -m Sum', 'ok 1a2b3c4', [{ hash: '1a2b3c4', subject: 'Sum' }]],
    [
      'for n in 1 2; do git commit -qm "Part $n"; done',
      '',
      [{ subject: 'Part 1' }, { subject: 'Part 2' }],
    ],
    ['for n in $(cat parts); do git commit -qm "Part $n"; done', '', []],
    ['for n in 1 2; do test -f $n || break; git commit -qm "Part $n"; done', '', []],
    ['git checkout .gitignore', '', [{ action: 'revert' }]],
    ['git checkout Makefile', 'Updated 1 path from the index', [{ action: 'revert' }]],
    ['git push', 'Everything up-to-date', []],
    ['git pull --rebase && git push', 'Current branch main is up to date.', [{ action: 'push' }]],
    ['cat git.log', '[main 1a2b3c4] Sum', []],
    ['cd /tmp/try && git commit -m One', '[main (root-commit) 1a2b3c4] One', [{ elsewhere: true }]],
    ['D=$(mktemp -d); git -C "$D" commit -qm One', '', [{ elsewhere: true }]],
    ['gh pr create --title "Sum"', PULL, [{ action: 'pull-request', number: 41, subject: 'Sum' }]],
    ['gh pr create -t Sum 2>&1 | tail', `a pull request for "x" already exists:\n${PULL}`, []],
    ['gh pr view --json url -q .url', PULL, []],
    ['git branch -m sum', '', [{ action: 'branch', branch: 'sum' }]],
    ['git branch -m old sum', '', []],
    ['git checkout -b sum', '', [{ action: 'branch', branch: 'sum' }]],
    ['git checkout -- src/cart.ts', '', [{ action: 'revert' }]],
    [
      'gh pr merge 41',
      '! Pull request acme/shop#41 was already merged',
      [{ number: 41, wasSo: true }],
    ],
    ['git reset src/cart.ts', '', []],
  ])('%j, printing %j', async (command, output, acts) => {
    expect((await ran(command, output)).git).toMatchObject(acts);
  });
});

describe('changes', () => {
  it.each([
    ["cat >> a.css <<'EOF'\np {}\nb {}\nEOF", [['a.css', 'update', 2]]],
    ["cd src && sed -i '' 's/a/b/' a.ts", [['src/a.ts', 'update', 0]]],
    ['echo x | tee a.txt', [['a.txt', 'update', 0]]],
    [
      'mv a.ts lib/',
      [
        ['a.ts', 'delete', 0],
        ['lib/a.ts', 'update', 0],
      ],
    ],
    ['rm a.ts $OTHER *.log', [['a.ts', 'delete', 0]]],
    ['ls > /dev/null 2>&1; ls > /tmp/list; echo "a > b"', []],
  ])('%j writes %j', async (command, expected) => {
    const { changes } = await ran(command);
    expect(
      changes.map(({ path, action, added }) => [
        path.replace('/home/dev/shop/', ''),
        action,
        added,
      ]),
    ).toEqual(expected);
    expect(changes.every(({ shell }) => shell)).toBe(true);
  });

  it('takes a failed write for none', async () => {
    expect((await ran('rm a.ts; ls', 'rm: a.ts: No such file or directory')).changes).toEqual([]);
  });

  it('counts the lines that the diff shows', () => {
    const text = fc
      .array(fc.constantFrom('a', 'b', '}', '', '-- c', '++ d'))
      .map((lines) => lines.join('\n'));
    fc.assert(
      fc.property(text, text, (before, after) => {
        const change = { path: 'a', action: 'update', before, after } as const;
        const patch = diffOf(change);
        const count = (sign: string) => patch.split('\n').filter((line) => line[0] === sign).length;
        const counts = { added: count('+'), removed: count('-') };
        expect(summarizeChanges([change])).toMatchObject([counts]);
        expect(summarizeChanges([{ path: 'a', action: 'update', patch }])).toMatchObject([counts]);
      }),
      { seed: 1 },
    );
  });
});

it('reads any text as a script and as an output', () => {
  const piece = fc.constantFrom(
    ...'git commit npm test cd bash -c ( ) { } $( ` " \' | && || ; <<E \n E > if then fi x='.split(
      ' ',
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      expect(readScript(pieces.join(' ')).length).toBeLessThanOrEqual(pieces.length);
      expect(readOutput(pieces.join(' ')).passed).toBeUndefined();
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(readScript(`${'( '.repeat(20_000)}npm test`)).toEqual([]);
});

it('finds the commit of a Codex command that ended during a poll', async () => {
  const header = "Command: /bin/zsh -lc 'git commit -m Sum'\nChunk ID: 1\nProcess";
  const items = [
    {
      type: 'function_call',
      call_id: 'a',
      name: 'exec_command',
      arguments: '{"cmd":"git commit -m Sum"}',
    },
    {
      type: 'function_call_output',
      call_id: 'a',
      output: `${header} running with session ID 4\nOutput:\n`,
    },
    {
      type: 'function_call',
      call_id: 'b',
      name: 'write_stdin',
      arguments: '{"session_id":4,"chars":""}',
    },
    {
      type: 'function_call_output',
      call_id: 'b',
      output: `${header} exited with code 0\nOutput:\n[main 1a2b3c4] Sum`,
    },
  ];
  const records = [
    { type: 'session_meta', payload: { id: 'one', cwd: '/home/dev/shop' } },
    ...items.map((payload) => ({ type: 'response_item', payload })),
  ];
  const lines = records.map((record) =>
    JSON.stringify({ timestamp: '2026-06-01T09:00:00Z', ...record }),
  );
  const { session } = await readSession(lines.join('\n'));
  expect(shippedIn([...session.events.values()]).commits).toMatchObject([{ hash: '1a2b3c4' }]);
});

it('finds a pull request that a tool opened', async () => {
  const url = 'https://github.com/acme/shop/pull/41';
  const answer = JSON.stringify({ url: 'https://api.github.com/x/pull/41', html_url: url });
  const log = start().call('mcp__github__get_pull_request', {}).result(answer);
  log.call('mcp__github__create_pull_request', { title: 'Old' }).result(answer, { error: true });
  log.call('mcp__github__create_pull_request', { title: 'Sum' }).result(answer);
  expect(shippedIn(await eventsOf(log)).pullRequests).toMatchObject([{ url, subject: 'Sum' }]);
});
