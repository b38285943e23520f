/** What a program is for, told from its name and arguments. */

import type { CheckKind, Purpose, ScriptCommand } from '../model/facts';
import { anyOf } from '../text/pattern';

const set = (names: string): Set<string> => new Set(names.split(/\s+/));

const TESTS =
  set(`pytest py.test unittest nose2 tox nox vitest jest mocha ava tap jasmine karma rspec
  phpunit pest paratest ctest gotestsum ginkgo bats busted prove behave cucumber cucumber-js invoke-pester vscode-test uvu`);
const BUILDS =
  set(`tsc tsgo vue-tsc gcc g++ clang clang++ cc rustc javac kotlinc swiftc ninja msbuild
  webpack rollup esbuild tsup tsdown sphinx-build py_compile compileall`);
const LINTS =
  set(`eslint oxlint stylelint svelte-check knip depcruise mypy pyright basedpyright pylint
  flake8 bandit golangci-lint staticcheck govulncheck rubocop standardrb phpstan psalm phpcs shellcheck
  hadolint actionlint yamllint markdownlint markdownlint-cli2 swiftlint ktlint detekt clang-tidy tflint
  luacheck textlint vale typos zizmor ansible-lint cppcheck codespell pre-commit prek invoke-scriptanalyzer`);
/** These change files unless they are asked only to check. */
const FORMATTERS = set(
  'prettier black isort rustfmt gofmt gofumpt clang-format oxfmt shfmt dprint',
);
/** Their first word that is no option says what they do: `cargo test`, `make lint`. */
const RUNNERS =
  set(`npm pnpm yarn bun deno go cargo make gmake just mise task turbo nx lerna moon dotnet
  swift xcodebuild mvn mvnw gradle gradlew sbt lein mix rebar3 zig stack cabal dune bazel bazelisk
  meson rake rails composer flutter dart ng next nuxt astro vite docusaurus mkdocs playwright cypress
  ruff ty pyrefly hk vp nix rush wasm-pack biome ultracite terraform tofu helm forge buf hatch pdm poe artisan manage.py`);
const SILENT =
  /^(?:tsc|tsgo|vue-tsc|eslint|flake8|staticcheck|shellcheck|actionlint|py_compile|gofmt|gcc|g\+\+|clang|javac|go (?:build|vet)|cargo fmt|rustfmt|(?:node|bash|sh) (?:--check|-n))$/;
const LOOKS =
  set(`ls ll dir cat bat head tail echo printf pwd wc find fd grep egrep fgrep rg ag tree which
  where whereis type command file stat du df nl awk sed jq yq sort uniq cut tr diff cmp test [ date ps
  pgrep lsof sleep true false : basename dirname realpath readlink printenv whoami uname column xxd od
  hexdump strings tac zcat comm less more md5 md5sum shasum sha1sum sha256sum cksum
  findstr select-string select-object where-object sort-object measure-object test-path write-host
  write-output out-string out-null`);
const WRITES = set(`rm rmdir mv cp mkdir touch chmod ln tee remove-item move-item copy-item new-item
  set-content add-content out-file`);
const GIT_LOOKS = set(`status diff log show ls-files ls-tree ls-remote rev-parse rev-list blame grep
  branch remote describe merge-base check-ignore cat-file shortlog reflog show-ref config`);
/** The subcommands and arguments with which three of those change the repository. */
const GIT_CHANGES = anyOf(
  /^branch (?:[^-]|(?:.* )?(?:-[dDmMfu]|--delete|--move|--force|--set-upstream-to\S*)(?: |$))/,
  /^remote (?:add|remove|rm|rename|set-url) /,
  // With a name and a value it sets that name, and with a name alone it prints the value.
  /^config (?:--(?:global|local|system|worktree) )?(?:(?:--)?(?:add|set|unset|replace-all|remove-section)\b|\w\S*\.\S+ )/,
);
const INSTALLS = set('install i ci add remove uninstall update upgrade sync get');

/** Programs that run the rest of their arguments, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    ...{ sudo: '-u', env: '-u', time: '', nice: '-n', nohup: '', exec: '', stdbuf: '', rtk: '' },
    ...{ timeout: '-k -s', gtimeout: '-k -s', 'xvfb-run': '-s', 'cross-env': '', corepack: '' },
    ...{ npx: '-p --package', bunx: '-p', pnpx: '', uvx: '--from --with --python', wsl: '-d -u' },
    'uv run': '--with --python -p --project --directory --extra --group --package --env-file',
    ...{ 'poetry run': '', 'pipenv run': '', 'pdm run': '', 'pipx run': '', 'conda run': '-n -p' },
    ...{ 'bundle exec': '', 'npm exec': '-w', 'pnpm exec': '', 'pnpm dlx': '', 'yarn dlx': '' },
    ...{ 'yarn exec': '', 'bun x': '', 'mise exec': '', 'mise x': '', 'rtk proxy': '' },
    ...{
      'go tool': '',
      'coverage run': '',
      php: '',
      xcrun: '--sdk',
      'pixi run': '-e',
      'fnm exec': '--using',
      'volta run': '--node',
    },
  }).map(([name, options]) => [name, set(options)]),
);
const TAKES_VALUE =
  set(`-C -c -f -F -p -w -j -R --repo --filter --prefix --cwd --dir --workspace --git-dir
  --work-tree --manifest-path -pl -scheme -project -workspace -destination -configuration -sdk`);

const programOf = (word = ''): string =>
  word.replace(/^.*[\\/]|\.(?:exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/gi, '').toLowerCase();

/** The words from the real program on: `pytest -q` for `timeout 60 uv run python -m pytest -q`. */
export function unwrapped(typed: string[]): string[] {
  let words = typed;
  for (let depth = 0; depth < 8; depth++) {
    const program = programOf(words[0]);
    const pair = WRAPPERS.get(`${program} ${words[1]}`);
    const options = pair ?? WRAPPERS.get(program);
    let at = pair ? 2 : 1;
    if (/^(?:python[\d.]*|py)$/.test(program) && /^-m$|manage\.py$/.test(words[1] ?? '')) {
      at = words[1] === '-m' ? 2 : 1;
    } else if (options) {
      while (/^-|^\w+=|^[\d.]+[smh]?$/.test(words[at] ?? ''))
        at += options.has(words[at] ?? '') ? 2 : 1;
    } else break;
    if (at >= words.length) break;
    words = words.slice(at);
  }
  return [programOf(words[0]), ...words.slice(1)];
}

/** The arguments from the subcommand on, past options such as `-C app` or `--filter web`. */
export function fromSubcommand(args: string[]): string[] {
  let at = 0;
  while (/^[-+]|^\w+=/.test(args[at] ?? '')) at += TAKES_VALUE.has(args[at] ?? '') ? 2 : 1;
  return args.slice(at);
}

const taskNamed = (words: string): RegExp => new RegExp(`(?:^|[-:_])(?:${words})(?:$|[-:_])`);

const TASKS: [RegExp, CheckKind?][] = [
  [taskNamed('watch|dev|serve|clean|setup|install|seed|gen|generate|update|up|down|list')],
  [taskNamed('tests?|spec|e2e|nextest|coverage|runtest'), 'test'],
  [taskNamed('lint|check|typecheck|types|vet|clippy|analy[sz]e|validate|verify|credo'), 'lint'],
  [taskNamed('build|compile|assemble|package'), 'build'],
];

/** What a task's name promises: `test:unit`, `typecheck`, `:app:assembleDebug`. */
function kindOfTask(task: string): CheckKind | undefined {
  const name = task.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();
  return TASKS.find(([pattern]) => pattern.test(name))?.[1];
}

function kindOfProgram(program: string, args: string[]): CheckKind | undefined {
  if (TESTS.has(program)) return 'test';
  if (BUILDS.has(program)) return 'build';
  if (LINTS.has(program)) return 'lint';
  const onlyChecks = args.some((arg) => /^(?:--check|--check-only|-l|--list-different)$/.test(arg));
  return FORMATTERS.has(program) && onlyChecks && !args.includes('-w') ? 'lint' : undefined;
}

const ONLY_ASKS =
  /^(?:--?version|--help|-h|--init|--list(?:-?tests)?|-list|--collect-only|--co|--dry-run|--show-?config|--print-config|--watch(?:-?all)?|--ui|--show-?settings|-show(?:BuildSettings|destinations|sdks))$/i;

export interface Program {
  name: string;
  purpose: Purpose;
  quiet?: true;
}

function purposeOfRunner(program: string, args: string[]): Program {
  let [task = '', ...rest] = fromSubcommand(args);
  const hasScripts = program !== 'go' && program !== 'cargo' && program !== 'dotnet';
  if (task === 'workspace') [task = '', ...rest] = rest.slice(1);
  if (program === 'cypress' && task === 'run') return { name: 'cypress run', purpose: 'test' };
  if (task === 'exec' && /^(?:pnpm|yarn)$/.test(program) && rest.length) {
    const [inner = '', ...given] = unwrapped(fromSubcommand(rest));
    return nameAndPurpose(inner, given);
  }
  const isRun = hasScripts && /^(?:run|run-script|task|exec)$/.test(task);
  if (isRun) [task = '', ...rest] = fromSubcommand(rest);
  // A package manager also starts programs that have tasks of their own, as in `pnpm biome check`.
  if (/^(?:pnpm|yarn|bun)$/.test(program) && RUNNERS.has(task) && rest.length)
    return purposeOfRunner(task, rest);
  if (task === 'node' && /^(?:pnpm|yarn)$/.test(program)) return nameAndPurpose(task, rest);
  if (task === 'clean' && rest[0]) [task = '', ...rest] = rest;
  // `bun -e` is followed by code, and not by the name of a task.
  if (/[\s(]/.test(task)) return { name: program, purpose: 'other' };
  const name = `${program} ${task}`.trim();
  if (/^(?:mvnw?|g?make)$/.test(program) && /^(?:all|install|)$/.test(task))
    return {
      name,
      purpose: task === 'install' && !program.startsWith('mvn') ? 'install' : 'build',
    };
  // Benchmarks are run with a pattern that matches no test.
  if (
    name === 'go test' &&
    rest.some((arg) => /^-bench(?:=|$)/.test(arg)) &&
    rest.some((arg) => arg.startsWith('-run'))
  )
    return { name, purpose: 'other' };
  if (name === 'cargo nextest' && rest[0] !== 'run') return { name, purpose: 'other' };
  // `npm ci` installs, but a task with that name runs the project's checks.
  if (task === 'ci' && (isRun || /^(?:biome|mise|g?make|just|task|rake)$/.test(program)))
    return { name, purpose: 'lint' };
  const onlyCompiles = rest.includes(name === 'go test' ? '-c' : '--no-run');
  if (/^cargo (?:check|doc)$/.test(name) || (/^(?:go|cargo) test$/.test(name) && onlyCompiles))
    return { name, purpose: 'build' };
  if (INSTALLS.has(task)) return { name, purpose: 'install' };
  const formats =
    /^(?:fmt|format)$/.test(task) &&
    rest.some((arg) =>
      /^(?:--check(?:-formatted)?|--verify-no-changes|--set-exit-if-changed)$/.test(arg),
    );
  const kind = formats ? 'lint' : (kindOfProgram(task, rest) ?? kindOfTask(task));
  return { name, purpose: kind ?? 'other' };
}

function nameAndPurpose(program: string, args: string[]): Program {
  const [first = '', second = ''] = fromSubcommand(args);
  const is = (purpose: Purpose, word = ''): Program => ({
    name: `${program} ${word}`.trim(),
    purpose,
  });
  if (program === 'git') {
    const changes = GIT_CHANGES.test(fromSubcommand(args).slice(0, 6).join(' '));
    return is(GIT_LOOKS.has(first) && !changes ? 'look' : 'git', first);
  }
  if (program === 'gh' || program === 'glab') {
    const looks = /^(?:view|list|diff|status|checks|watch)$/.test(second);
    return first === 'api' ? is('other', first) : is(looks ? 'look' : 'git', `${first} ${second}`);
  }
  if (
    /^(?:g?sed|perl)$/.test(program) &&
    args.some((arg) => /^-[a-zE0]{0,4}i|^--in-place/.test(arg))
  )
    return is('write', '-i');
  if (WRITES.has(program)) return is('write');
  if (LOOKS.has(program) || /^(?:get|format|convertto|convertfrom)-/.test(program))
    return is('look');
  if (args.some((arg) => ONLY_ASKS.test(arg))) return is('other');
  if (BUILDS.has(program) && /^-v+$/i.test(args.join(' '))) return is('other');
  const kind = kindOfProgram(program, args);
  if (kind)
    return is(
      /^(?:version|help|install|cache|linters|init|sync|config)$/.test(first) ? 'other' : kind,
    );
  if (RUNNERS.has(program)) return purposeOfRunner(program, args);
  if (program === 'node' && args[0] === '--run')
    return is(kindOfTask(first) ?? 'other', `--run ${first}`);
  if (/^(?:node|tsx)$/.test(program) && args.includes('--test')) return is('test', '--test');
  if (/^(?:node --check|(?:ba)?sh -n)$/.test(`${program} ${args[0]}`)) return is('lint', args[0]);
  if (program === 'cmake' && args.includes('--build')) return is('build', '--build');
  if (program === 'docker' && (first === 'build' || second === 'build'))
    return is('build', 'build');
  if (
    /^(?:pip3?|uv|poetry|gem|bundle|brew|apt|apt-get)$/.test(program) &&
    (INSTALLS.has(first) || first === 'pip')
  )
    return is('install', first);
  const script = /^(?:ba|z)?sh$/.test(program) ? programOf(first) : program;
  const task = /^(?:run[-_])?(tests?|build|lint|check)\.(?:sh|ps1)$/.exec(script)?.[1];
  if (task) return { name: script, purpose: kindOfTask(task) ?? 'other' };
  return is('other', /^[\w./-]{1,60}$/.test(first) ? first : '');
}

/** Takes the words that `unwrapped` gives. */
export function identify([program = '', ...args]: string[]): Program {
  const found = nameAndPurpose(program, args);
  const isHushed =
    /^cargo (?:build|check|clippy)$/.test(found.name) &&
    args.some((arg) => /^(?:-q|--quiet)$/.test(arg));
  return isHushed || SILENT.test(found.name) ? { ...found, quiet: true } : found;
}

const SUMS_UP =
  /^(?:biome|oxlint|mypy|pyright|svelte-check|ruff|pytest|vitest|jest|mocha|rspec|phpunit)\b/;

/** Whether a program ends on a line of its own however it went. Its silence shows that it did not run. */
export const alwaysSumsUp = ({ name, text }: { name: string; text: string }): boolean =>
  SUMS_UP.test(name) && !/ (?:-q+|--quiet|--silent|--no-error-summary)\b/.test(text);

/** Tools of GitHub's and GitLab's MCP servers and connectors, whatever prefix the client gives them. */
export const opensPullRequest = (tool = ''): boolean =>
  /create_?(?:pull|merge)_?request$/i.test(tool);

/**
 * Whether a command is Docker's build, or a task whose runner always closes with an error line if it fails. npm does
 * not, and neither does pnpm when it only starts a program, as in `pnpm vitest`.
 */
export function announcesFailure({ name, text }: { name: string; text: string }): boolean {
  if (name === 'docker build') return !text.includes('timeout ');
  const [, task] = /^(?:pnpm|bun|mise|g?make|just) (\S+)$/.exec(name) ?? [];
  const isHushed = /timeout |rtk | (?:exec|x|-s|-q|-i|--silent|--quiet|--no-bail)\b/.test(text);
  return (
    Boolean(task) &&
    !isHushed &&
    isScripted({ name, text }) &&
    !kindOfProgram(task ?? '', ['--check']) &&
    !RUNNERS.has(task ?? '')
  );
}

/** Whether a program prints its word of success last of all, and only if nothing failed. */
export const closesOnlyOnSuccess = ({ name }: { name: string }): boolean =>
  /^(?:cargo (?:build|check|clippy)|(?:swift|vite|next|docusaurus) build|ruff check|mypy|pyright)$|^(?:gradlew?|mvnw?|xcodebuild)\b/.test(
    name,
  );

/** Whether the project, and not the program, decides what a command does, as with `npm run build`. */
export const isScripted = ({ name, text }: { name: string; text: string }): boolean =>
  /^(?:p?npm|node --run|yarn|bun|deno|g?make|just|mise|task|turbo|nx|lerna|moon|rush|rake|composer|poe|hatch|pdm|tox|nox|hk)\b|\.(?:sh|ps1)$/.test(
    name,
  ) && !/\bbun (?:test|build)(?: |$)/.test(text);

/** Whether a program that is no check may run one out of sight, as `docker run … cargo test` does. */
export const mayRunChecks = ({
  name,
  text,
  purpose,
}: {
  name: string;
  text: string;
  purpose: Purpose;
}): boolean =>
  purpose === 'other' &&
  !/fmt|format|prettier|black|isort|^(?:\.|source|eval)(?: |$)/.test(name) &&
  /(?:^|[\s/'"_:-])(?:(?:py|vi)?tests?|jest|spec|e2e|build|lint|check|verify|ci|clippy|tsc)(?:$|[\s/'"_:.-])/.test(
    text,
  );

/** Whether a command runs a task of the project's, which may print what a check prints. */
export const runsTask = ({ name }: { name: string }): boolean =>
  RUNNERS.has(name.split(' ', 1)[0] ?? '') && name !== 'mise trust';

export const runsHooks = ({ name }: { name: string }): boolean =>
  /^(?:pre-commit|prek)\b/.test(name);

export const isCheckKind = (purpose: Purpose): purpose is CheckKind =>
  purpose === 'test' || purpose === 'build' || purpose === 'lint';

/** A look prints no facts, unless it prints a saved output or asks how a branch or pull request stands. */
export const printsFacts = ({ name, purpose, prints }: ScriptCommand): boolean =>
  purpose !== 'look' ||
  !!prints ||
  /^(?:git (?:status|log)|gh pr (?:view|list|status))$/.test(name);
