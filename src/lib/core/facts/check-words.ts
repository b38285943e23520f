/** What test runners, compilers, linters and the shell print of a check. Each pattern is for one line. */

import type { CheckKind } from '../model/facts';
import { anyOf } from '../text/pattern';

/** A complaint about one place in the code. A generator or `go run` prints these too. */
export const DIAGNOSTIC = anyOf(
  /\berror (?:TS|CS|MSB|NG)\d+|^error\[[\w-]+\]|^error: (?:could not (?:compile|document)|aborting due to|(?:doc)?test (?:run )?failed|\d+ targets? failed)/,
  /^(?:vet(?:\.exe)?: )?\S+\.\w+(?::\d+){1,2}:? (?:- )?(?:fatal )?error\b/,
  /^(?:vet(?:\.exe)?: )?\S+\.(?:go|py):\d+:\d+: (?!warning|note)|^\d+:\d+ +error {2}/,
  // MSVC, Kotlin, sbt, Elixir, ShellCheck, markdownlint and linkers.
  /\): (?:fatal )?error C\d|^e: \S+\.kts?:|^\[error\] .*\.scala:\d|^== Compilation error|^\*\* \((?:Compile|Syntax)Error\)/,
  /^\^[-^]* SC\d{4} |^\S+\.mdx?(?::\d+){1,2} (?:error )?MD\d{3}\/|^(?:collect2|clang): error: /,
);
export const TEST_FAILURE = anyOf(
  /^--- FAIL|^FAIL\b|^FAILED \S|^ERROR \S+\.py|^not ok [\d-]|^Error: [1-9]\d* test\(s\) failed|^\(fail\) |^test \S+ \.\.\. FAILED|^● .+ › /,
  /^❯ \S+ \(\d+ tests? \| [1-9]\d* failed|^✖ failing tests:|Some tests failed\.$|^E {3,}(?:assert |Failed: |fixture '|[\w.]+(?:Error|Exception)\b)|^\S+\.py:\d+: \w+(?:Error|Exception)$/,
  // Swift Testing, GoogleTest, .NET and Cypress.
  /^\S{1,2} +Test .* (?:failed after [\d.]+ seconds|recorded an issue)|^\[ {2}FAILED {2}\] |^Test Run Failed\.|^✖ +\d+ of \d+ failed/,
  /^ImportError while (?:loading conftest|importing test module)|Interrupted: \d+ errors? during collection/,
  // Tests that could not be loaded, and errors between tests, are in no count of failed tests.
  /^Test (?:Files|Suites):? +[1-9]\d* failed|^(?:Errors +)?[1-9]\d* errors?$|^# Unhandled error between/,
);
/** A linter or a build says that it failed. */
export const VERDICT = anyOf(
  /^✖ \d+ problems? \([1-9]|^Found [1-9]\d* (?:errors?\b(?! \(\d+ fixed, 0 rem))|found [1-9]\d* errors?|^[1-9]\d* issues:$|^error [-•] .*\.dart:\d|^Summary: [1-9]\d* (?:error|issue)/,
  /^(?:\*\* )?(?:BUILD|TEST) FAIL|^(?:> )?Build (?:FAILED|failed|error occurred)|^Failed to compile|^Type error: |^error during build/,
  /^\[warn\] Code style issues found|^Format issues found|^[Ww]ould reformat|Imports are incorrectly sorted|^Diff in \S+(?::| at line )\d|^\[ERROR\] .*\.(?:java|kt):/,
  /^× (?:Some \w+ were emitted|Formatter would have)|^\S+ (?:format|organizeImports) ━|^\* [a-z\d_]+: [1-9]\d*$/,
  /^[1-9]\d* files? would be reformatted|^>> Issue: \[B\d|^evaluation failed :\(/,
  /^Oops! Something went wrong|^ESLint found too many warnings|^\[ERROR\] Error: Unable to build|\.{4}Failed$/,
  // Pyright, oxlint, svelte-check, SwiftLint and Mix.
  /^[1-9]\d* errors?, \d+ warnings?, \d+ (?:inform|note)|^Found \d+ warnings? and [1-9]\d* errors?|^\d+ COMPLETED \d+ FILES [1-9]\d* ERRORS/,
  /^Done linting! Found \d+ violations?, [1-9]\d* serious|^\*\* \(Mix\) mix format failed|^Compilation failed due to warnings/,
  // Gradle, MSBuild, Ninja, Bazel, Angular, webpack, Docker and Go.
  /^FAILURE: Build failed|^\[INFO\] BUILD FAILURE|^[1-9]\d* Error\(s\)$|^ninja: build stopped|Build did NOT complete successfully/,
  /^Application bundle generation failed|^webpack.* compiled with \d+ errors?|^(?:ERROR: )?failed to solve|^ERROR: failed to build/,
  /^The command is terminated due to an error|^Execution stopped with code [1-9]/,
  /^go: (?:cannot write multiple packages|updates to go\.mod needed)|^no Go files in |^package \S+ is not in (?:std|GOROOT)|: import cycle not allowed/,
);
/**
 * Complaints of two lines: rustc and Ruff point at the place under their message, and Biome puts a
 * cross under the place. Their warnings open otherwise.
 */
export const isComplaint = (above: string, line: string): boolean =>
  (line.startsWith('--> ') && /^(?:error: |[A-Z]{1,5}\d{3,4} )/.test(above)) ||
  (line.startsWith('× ') && /:\d+:\d+ (?:lint|assist|parse)\b.*━/.test(above));
/** A task runner's last word, which says that a check failed but not why. */
export const RUNNER_ERROR =
  /^npm (?:ERR!|error) (?:Lifecycle script|command (?:failed|sh -c))|ELIFECYCLE|^error: (?:script )?".*" exited|^NX +Running targets? .* failed$|^g?make(?:\[\d\])?: \*\*\* \[|^(?:\[\S+\] )?ERROR +(?:task|run) failed|^ERR_PNPM_RECURSIVE_\w+_FAIL|^Failed: +\S+#\w|^Exit status [1-9]|not remade because of errors|^error: Recipe .* failed|^error Command failed|^Exited with code [1-9]/;
export const NO_FOLDER = /\bcd:.*[Nn]o such file|^zoxide: (?:no match|you are already)/;
/** The shell could not start a program. The line names the program. */
export const NO_PROGRAM =
  /command not found|: not found$|is not recognized as|^env: \S+: No such file|^zsh:\d+: no such file or directory: |Failed to spawn|No module named '?(?:pytest|mypy|ruff)|unrecognized subcommand/;
/** A runner found no such task, or no project in which to run it. */
export const NO_TASK = anyOf(
  /Missing script|^npm error enoent|Script not found|Command "[^"]+" not found|No rule to make target|could not determine executable/,
  /^\[?ERR_PNPM_(?:RECURSIVE_RUN_)?NO_|^No projects matched the filters|This project is configured to use|This is not the tsc command/,
  /^mise ERROR (?:no task|error parsing|Config files)|^error: could not find `Cargo\.toml`|^go: cannot find main module|does not contain main module|^no packages to (?:test|vet)|^stat \S+: directory not found/,
  // The program that was to start it could not: uv, pnpm, npx or Node.
  /^error: Failed to initialize cache|ERR_PNPM_(?:UNSUPPORTED_ENGINE|BAD_PM_VERSION|ABORTED_)|^npm error code E(?:NOTFOUND|AI_AGAIN|404)|exec: node: |^\[spawn error: /,
  /^ERROR: (?:file or directory not found|usage: .*\[file_or_dir\]|usage: pytest)|^Error: Failed to run \S+ Is it installed|^error: (?:no such command|unexpected argument '|no (?:test|bin) target named|no library targets|Could not find Package\.swift)/,
);
/** In the words of gofmt, which differ from the compiler's, and of rustfmt. */
export const SYNTAX_ERROR =
  /^\S+\.go:\d+:\d+: (?:expected|illegal|missing ')|^error: (?:expected (?:one of|expression|item|identifier|`)|(?:unexpected|mismatched) closing|this file contains an unclosed|unknown start of token)/;
const STOPPED = /^Command (?:timed out|aborted)|^\[Request interrupted by user/;
export const SHELL_ERROR = anyOf(NO_FOLDER, NO_PROGRAM, NO_TASK, STOPPED);
export const ANY_ERROR =
  /^(?:[\w.]*(?:Error|Exception)|error|ERROR|fatal|FATAL|panic)(?::| \[)|^[a-z][\w-]*: (?:parse )?error\b|^\[ERROR\]|^\[?ERR_PNPM_|^(?:Usage|Internal) Error:|^g?make(?:\[\d\])?: \*\*\*|^level=error |^mise ERROR|^E {2,}\S|^[✗✘✖×⨯] |^CONFLICT |^aborted: |^! \[(?:remote )?rejected|^pull request create failed/;
/** Commands often go on after this, so any other error is more likely the one that ended the call. */
export const NO_FILE = /No such file or directory|[Pp]ermission denied/;
/** The shell, or the call's own `echo`, names a program that is not there. */
export const ABSENT =
  /command not found: (\S+)$|(?<!\S)(\S+): command not found$|^(\S+) (?:is )?(?:not installed|unavailable|not available|not on PATH)\b/;
/** A file tool names itself when it fails. zsh refuses a pattern that matches no file. */
export const TOOL_ERROR =
  /^(cp|mv|rm|mkdir|touch|chmod|ln|ls|cat|head|tail|sed): |^(?:\(eval\)|zsh):\d+: (no matches) found/;
/** The shell's start-up files complain before every command, and say nothing about it. */
export const FROM_PROFILE =
  /^\S*\.(?:bashrc|zshrc|zshenv|z?profile|bash_profile):|^\S*\/shell-snapshots\/\S+: line \d/;
export const DOUBT =
  /\b(?<!\b(?:0|no|No) )(?:errors?|Error|ERROR|fail(?:ed|ure)|FAIL(?:ED)?|fatal|cannot|panic|not found|no such file)\b(?![\w./-])|^\[[\w -]+\] › |^usage: git /;

/** A run that matched no tests, or no files, ends well and has checked nothing. */
export const NO_TESTS =
  /^ok\s.*\[no tests to run\]$|^ok \d+ .* # skip|^No tests? (?:files )?found|did not match any test files|no tests ran in |^(?:=+ )?\d+ deselected(?:, \d+ warnings?)? in |^Ran 0 tests in |No matching test cases were run|^No test matches the given|^(?:Go test|Pytest): No tests/;
export const NO_FILES =
  /^Summary: 0 issues in 0 files|suggestions in 0 files|^(?:Checked|Linting:) 0 file|No \w+ files found (?:under|to check)/;
export const NO_TARGETS =
  /^go: warning: ".*" matched no packages|^Tasks: +0 successful, 0 total|No tasks were (?:run|executed)|None of the selected packages has|^No projects matched the filters/;
export const SOME_TESTS = /^ok\s(?!.*(?:\[no tests to run\]$| # skip))/;

export const GO_PACKAGE_OK = /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/;
export const SUCCESS: [CheckKind, RegExp][] = [
  [
    'test',
    anyOf(
      GO_PACKAGE_OK,
      /^PASS$|^OK(?: \(.*\))?$|^\*\* TEST SUCCEEDED|^100% tests passed|^Test Results: \d+ passed$/,
      /All tests passed!$|^\W{0,3}All (?:\d+ )?(?:tests|specs) passed(?:[.!]| \(|$)|^Test Run Successful\.|^congratulations :\)/,
    ),
  ],
  [
    'build',
    anyOf(
      /^(?:✓ )?built in \d|^Finished .*(?:target\(s\)|profile)|^\*\* (?:TEST )?BUILD SUCCE|^(?:✨ )?Build (?:succeeded|complete)|^Build of .* complete!/,
      /^\[SUCCESS\] Generated static|^webpack.* compiled successfully|Build success in|^[○●ƒ] +\((?:Static|SSG|Dynamic)\)|^Successfully built/,
      /^Bundled \d+ modules? in|^Built with build_runner|\[build\] Complete!|^Application bundle generation complete|^✓ Built \S+|^created \S+ in [\d.]+m?s$/,
      /^\[[\d.]+m?s\] +compile +\S+$/,
      /^0 (?:(?:Error?|Erreur)\(s\)|Errores|Fehler)$|^\[100%\] Built target|^INFO: Build completed successfully|Documentation built in |^build succeeded|^#\d+ naming to .* done$/,
    ),
  ],
  [
    'lint',
    anyOf(
      /^0 issues\.$|^All checks passed!$|^Success: no issues found|^(?:[✔✖] )?0 errors, \d+ warn|found 0 errors|^Summary: 0 (?:error|issues in [1-9])/,
      /^✖ \d+ problems? \(0 errors|no offenses detected|No ESLint warnings or errors|^All matched files use |^No (?:issues|vulnerabilities) found/,
      /^\[OK\] No errors|^\d+ files? (?:already formatted|would be left unchanged\.)$|^Checked \d+ files? in .*(?:No fixes applied|Fixed \d+ files?)\.$/,
      /^Finished .*(?:target\(s\)|profile)|^Found \d+ errors? \(\d+ fixed, 0 remaining\)|^Found 0 warnings and 0 errors|^\d+ COMPLETED \d+ FILES 0 ERRORS 0 W/,
      /^Done linting! Found 0 violations|^[1-9]\d* mods\/funs, found no issues|^done \(passed successfully\)|has been rated at 10\.00\/10/,
      /^Success! The configuration is valid|^\d+ chart\(s\) linted, 0 chart\(s\) failed|^No issues identified\.|^✔ no dependency violations found/,
    ),
  ],
];
/** The line with which each of these programs closes a run, and only one in which nothing failed. */
export const OWN_CLOSINGS: [string, RegExp][] = [
  ['ruff check', /^All checks passed!$|^Found \d+ errors? \(\d+ fixed, 0 remaining\)/],
  ['ruff format', /^\d+ files? already formatted$/],
  ['mypy', /^Success: no issues found/],
  ['pyright', /^0 errors, \d+ warnings?, \d+ (?:inform|note)/],
  ['black', /^\d+ files? would be left unchanged\.$/],
  ['prettier', /^All matched files use /],
  ['yarn', /^Done in [\d.]+s\.$/],
];
/** What runners and formatters print however a run goes. None of it is a part of a complaint. */
export const ROUTINE =
  /^(?:Test Files +\d+ passed|Start at +\d|Duration +[\d.]+m?s|Checking formatting\.{3}$|All done! ✨|\d+ files? (?:reformatted|left unchanged)|\S+ \d+ms(?: \(unchanged\))?$|[.sx]+ +\[ *\d+%\]$)/;
/** One hook of pre-commit or prek. They print no closing line. */
export const HOOK_PASSED = /\.{4}Passed$/;
/** A task runner, Gradle or Maven says that all it was asked for succeeded. */
export const ALL_TASKS =
  /^Tasks: +(\d+) successful, \1 total|^Exited with code 0$|^NX +Successfully ran target|^(?:\[INFO\] )?BUILD SUCCE|^Build Summary: (\d+)\/\2 steps succeeded/;
/** Progress that ends an output only if no failure follows: the dots of `pytest -qq`, or Nix's last build. */
export const LAST_IF_WELL = /^[.sx]*\.[.sx]* +\[100%\]$|^building '\/nix\/store\/\S+\.drv'\.{3}$/;
