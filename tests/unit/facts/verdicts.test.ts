import { expect, it } from 'vitest';
import { ran } from './support';

const FINISHED = '    Finished `dev` profile [unoptimized + debuginfo] target(s) in 1.2s';
const cargoCount = (passed: number) =>
  `test result: ok. ${passed} passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s`;
const judges = async (command: string, output: string, outcome?: string) => {
  const { check } = await ran(command, output);
  expect(check?.isPartial ? 'only tests' : check?.outcome).toBe(outcome);
};

it.each([
  ['cargo clippy | head -3', 'error: unused variable: `x`\n --> src/a.rs:1:5\n  |', 'failed'],
  ['cargo clippy | head -3', 'warning: unused variable: `x`\n --> src/a.rs:1:5\n  |', 'unknown'],
  ['cargo test | tail -2', `running 0 tests\n${cargoCount(0)}`, 'passed'],
  ['mise run test | tail -3', `a\nb\n${cargoCount(0)}`, 'passed'],
  ['npx biome lint . 2>&1 | tail -20', '', 'unknown'],
  ['npx vitest run 2>&1 | tail -20', '', 'unknown'],
  ['ruff check -q 2>&1 | tail -20', '', 'passed'],
  ['cargo test typo', cargoCount(0), undefined],
  ['cargo nextest list', 'cart::adds', undefined],
  ['cargo fmt --check | head -2', 'Diff in /shop/a.rs at line 3:\n-a', 'failed'],
  ['ruff check | head -2', 'F401 [*] `os` imported but unused\n --> a.py:1:8', 'failed'],
  ['ruff check --fix | tail -1', 'Found 2 errors (2 fixed, 0 remaining).', 'passed'],
  ['black --check . | tail -1', '4 files would be left unchanged.', 'passed'],
  ['pyright | tail -1', '2 errors, 0 warnings, 0 informations', 'failed'],
  ['pytest -qq | tail -3', '....s..    [100%]', 'passed'],
  ['pytest -qq | tail -3', '..F.    [100%]', 'unknown'],
  ['pytest -m slow', 'Exit code 5\n=== 9 deselected in 0.5s ===', undefined],
  ['swift build | tail -1', 'Build complete! (3.1s)', 'passed'],
  [
    'swift test | tail -1',
    '✔ Test run with 8 tests in 2 suites passed after 0.1 seconds.',
    'passed',
  ],
  [
    'swift test | tail -1',
    '✘ Test run with 8 tests failed after 0.1 seconds with 1 issue.',
    'failed',
  ],
  ['./gradlew test | tail -2', 'BUILD SUCCESSFUL in 4s\n5 actionable tasks: 5 executed', 'passed'],
  ['mvn verify | tail -1', '[INFO] BUILD FAILURE', 'failed'],
  [
    'dotnet test | tail -1',
    'Test summary: total: 5, failed: 1, succeeded: 4, skipped: 0',
    'failed',
  ],
  ['mix test | tail -1', 'Result: 944 passed, 4 excluded', 'passed'],
  ['mix test | tail -2', 'Result: 7/9 passed\nFailed: 2 tests', 'failed'],
  ['make test | tail -1', '[  FAILED  ] Cart.Adds', 'failed'],
  [
    'shellcheck a.sh | tail -1',
    '   ^--^ SC2086 (info): Double quote to prevent globbing.',
    'failed',
  ],
  ['npx biome lint | head -2', 'a.ts:1:2 lint/style/noVar ━━━━\n  × Use let.', 'failed'],
  ['npx biome lint | head -2', 'a.ts:1:2 lint/style/noVar ━━━━\n  ! Use let.', 'unknown'],
  ['npx oxlint | tail -1', 'Found 0 warnings and 3 errors.', 'failed'],
  ['nix build | tail -1', "error: Cannot build 'shop.drv'.", 'failed'],
  ['npx vitest run | tail', 'a.ts(1,2): error TS2304: x\nTests  3 passed (3)', 'unknown'],
])('reads the words of %s: %j', judges);

it.each([
  ['cargo check 2>&1 | grep -E "^error" | head', '', 'passed'],
  ['cargo check 2>&1 | grep "^error"', 'Exit code 1', 'passed'],
  ['cargo check 2>&1 | grep -E "^(error|warning)" | head -2', 'warning: a\nwarning: b', 'unknown'],
  ['cargo check 2>&1 | grep -E "^error\\["', '', 'unknown'],
  ['cargo check 2>&1 | grep "error|warning"', '', 'unknown'],
  ['cargo check 2>&1 | grep error | grep cart', '', 'unknown'],
  ['npm run check | grep error', '', 'unknown'],
  ['cargo build 2>&1 | grep Finished', FINISHED, 'passed'],
  ['cargo build | grep Finished; cargo clippy | grep Finished', FINISHED, 'unknown'],
  ['cargo build && ./app', `Exit code 1\n${FINISHED}\nError: no port`, 'passed'],
  ['cargo fmt && mise run test | tail -1', '[test] ERROR task failed', 'failed'],
  ['fnm exec --using=24 node --run test', '', 'passed'],
  ['rustc -Vv', 'rustc 1.93.0', undefined],
  ['cargo fmt --check && cargo clippy | tail -1', FINISHED, 'passed'],
  ['npm test | tail -3', 'a\nb\nAll matched files use Prettier code style!', 'passed'],
  ['npm run build | tail -3', 'a\n> shop@1.0.0 postbuild\n> cp a b', 'passed'],
  ['npm run build --workspaces | tail -3', 'a\n> shop@1.0.0 postbuild\n> cp a b', 'unknown'],
  [
    'npx tsc | tail -1; npx biome check | tail -1',
    'Checked 2 files in 1ms. No fixes applied.',
    'passed',
  ],
  ['npx tsc | tail -1; echo over', "  Type 'A' is not 'B'.\nover", 'unknown'],
])('knows what a filter leaves of %s: %j', judges);

it.each([
  ['npm test > o; rc=$?; tail -1 o; exit $rc', 'x', 'passed'],
  ['npm test > o; rc=$?; tail -1 o; exit "$rc"', 'Exit code 1\nx', 'failed'],
  ['npm test | cat; rc=$?; exit $rc', 'x', 'unknown'],
  ['npm test > o; rc=$?; tail -1 o; echo "tests: $rc"', 'x\ntests: 0', 'passed'],
  ['npm test | tee o; echo "exit=${PIPESTATUS[0]}"', 'x\nexit=1', 'failed'],
  ['npm test | tee o; echo "exit=$?"', 'x\nexit=0', 'unknown'],
  ['npm test > o; cd ..; echo "exit=$?"', 'exit=0', 'unknown'],
  ['npm test > o; echo $?', '0', 'passed'],
  ['ls | head; echo "a=$?"; make lint > o; echo "lint=$?"', 'x\na=0\nlint=2', 'failed'],
  ['if npm run build > o; then echo "BUILD OK"; else tail o; fi', 'BUILD OK', 'passed'],
  ['if ! npm run build > o; then echo "not OK"; fi', 'not OK', 'unknown'],
  ['cp a b && make lint', 'Exit code 3\nbad config', 'failed'],
  ['cp a b && make lint', 'Exit code 1\ncp: a: Is a directory', undefined],
  ['rm *.db && npm test | tail', 'Exit code 1\n(eval):1: no matches found: *.db', undefined],
])('follows the exit code in %s: %j', judges);

it.each([
  ['make lint > o && echo "== size ==" && wc -l o; ls', '== size ==\n3 o', 'passed'],
  ['go vet ./...; echo "== a.go =="; cat a.go', '== a.go ==\nreturn nil, error here', 'passed'],
  ['go vet ./...; echo "== a.go =="; cat a.go', '== a.go ==\nx\na.go:1:2: undefined: x', 'failed'],
  ['go vet ./...; echo "== a.go =="; cat a.go', 'fatal trouble\n== a.go ==\nx', 'unknown'],
  ['gofmt -l .; echo "== files =="; ls', 'a.go\n== files ==\nb.txt', 'failed'],
  ['gofmt -l .; echo "== files =="; ls', '== files ==\na.go', 'passed'],
  [
    'go test ./a | grep cart; echo "== b =="; go test ./b | tail -1',
    '== b ==\nok  \tshop/b\t0.1s',
    'unknown',
  ],
])('tells the parts of %s apart: %j', judges);

it('gives no count of tests where `tail` kept only the last of Cargo’s targets', async () => {
  const both = `${cargoCount(9)}\n${cargoCount(2)}`;
  expect((await ran('cargo test | tail', both)).check?.passed).toBe(11);
  expect((await ran('cargo test | tail -2', both)).check).not.toHaveProperty('passed');
});

it.each([
  ['go build ./... 2>&1 | tail', 'go: warning: "./..." matched no packages', undefined],
  ['go build ./... && npm run build', 'go: warning: "./..." matched no packages', 'unknown'],
  ['pnpm test | tail', ' ERR_PNPM_UNSUPPORTED_ENGINE  Unsupported environment', undefined],
  ['pnpm test | tail', ' ERR_PNPM_SOMETHING_NEW  No', 'unknown'],
  ['make test | tail', 'make: *** missing separator.  Stop.', 'unknown'],
  ['pnpm test | tail', 'The store cannot be opened', 'unknown'],
  ['uv run pytest', 'Exit code 2\nerror: Failed to initialize cache at `/c`', undefined],
  ['cargo fmt && cargo test', 'Exit code 1\nerror: expected one of `)`\n --> a.rs:1:2', undefined],
  ['npx turbo lint', 'Tasks:    0 successful, 0 total', undefined],
  [
    'ruff check docs',
    'warning: No Python files found under the given path(s)\nAll checks passed!',
    undefined,
  ],
  ['python -m unittest', 'Ran 0 tests in 0.000s\n\nOK', undefined],
  ['npx vitest run -t typo', 'Tests  5 skipped (5)', undefined],
  ['npx mocha -g typo', '  0 passing (1ms)', undefined],
])('does not pass %s, which checked nothing: %j', judges);

it.each([
  ['cargo test && docker run app cargo test -- --ignored', 'unknown'],
  ['cargo test && ./scripts/e2e.sh', 'unknown'],
  ['python3 tidy.py && cargo test && git diff', 'failed'],
])('blames %s only if no other command can have run the failed test', (command, outcome) =>
  judges(command, `Exit code 101\n${cargoCount(7)}\ntest cart::adds ... FAILED`, outcome),
);

it.each([
  ['pnpm --filter=web exec eslint src; git status -s', ' M a.ts', 'passed'],
  ['cargo clippy --quiet; git status -s', ' M a.rs', 'passed'],
  ['bats a.bats | tail', '1..2\nok 1 adds\nok 2 removes', 'passed'],
  ['bats a.bats | tail', '1..2\nok 1 adds', 'unknown'],
  ['mise run lint && cargo run -- test; ls', '[lint] ERROR task failed', 'failed'],
  ['mise run lint && mise run deploy; ls', '[deploy] ERROR task failed', 'unknown'],
  [
    'if command -v vale; then vale .; else echo "vale not installed"; fi',
    'vale not installed',
    undefined,
  ],
])('tells from the output of %s what ran: %j', judges);

it('finds a quiet commit before another command’s talk of failure', async () => {
  const { git } = await ran(
    'git commit -qm Cart; echo "== CI =="; gh run list',
    '== CI ==\ncompleted failure 12',
  );
  expect(git).toMatchObject([{ action: 'commit', subject: 'Cart' }]);
});

it.each([
  ['cargo test && npx vitest run', 'Tests  3 passed (3)', 14],
  ['cargo test && bats a.bats', '1..1\nok 1 adds', undefined],
  ['cargo test && make e2e', 'All good', undefined],
  ['make test', 'ok  \tshop/cart\t0.1s', undefined],
])('counts the tests of %s only if each runner counted its own', async (command, more, passed) => {
  const { check } = await ran(command, `${cargoCount(9)}\n${cargoCount(2)}\n${more}`);
  expect([check?.outcome, check?.passed]).toEqual(['passed', passed]);
});

it.each([
  ['ssh box "which aws"', 'Welcome', false],
  ['ssh box "cat a.conf"', 'cat: a.conf: No such file or directory', false],
  ['which jq && jq --version', '', false],
  ['ssh box "./deploy"', 'Welcome', true],
  ['which cwebp && cwebp a.png', 'Error: bad input', true],
])(
  'takes the exit code 1 of %s, printing %j, for a failure: %s',
  async (command, output, isFailure) => {
    expect(Boolean((await ran(command, `Exit code 1\n${output}`)).failure)).toBe(isFailure);
  },
);

it.each([
  ["@'\nRead the user's a\\b\n'@", "Read the user's a\\b"],
  ["'Read the user''s cart'", "Read the user's cart"],
])('keeps the subject of a PowerShell commit as it is: %j', async (message, subject) => {
  expect((await ran(`git commit -q -m ${message}`, '', 'PowerShell')).git).toMatchObject([
    { subject },
  ]);
});

it('does not take a quiet git command for done if git printed its usage', async () => {
  expect(
    (await ran('git revert -q a41f0c2; echo over', 'usage: git revert <commit>\nover')).git,
  ).toEqual([]);
});
