/** What a command line is for, judged by its text alone. */

const LOOKS_ONLY =
  /^(?:ls|ll|cat|head|tail|echo|printf|pwd|wc|find|fd|grep|rg|tree|which|type|sleep|true|file|stat|du|nl|sort|uniq|cut|tr|awk|test|\[|cd|date|sed -n|Get-\w+|Select-\w+|git (?:status|diff|log|show|branch|ls-files|rev-parse|blame|grep))(?: |$)/;
const UNDOES =
  /^git (?:revert|reset --hard|restore (?!--staged)|checkout (?:\S+ )?(?:-- |\.$)|stash(?: push| -|$))/;
const CHECKS =
  /^(?:(?:npm|pnpm|yarn|bun|mise|just|task|make|turbo|nx|deno)(?: run)?(?: -\S+)* (?:test|build|check|lint|typecheck|type-check|ci)\b|(?:(?:npx|bunx|pnpm|pnpm exec|uv run|poetry run|bundle exec|python3? -m) )?(?:pytest|unittest|vitest|jest|mocha|tsc|tsgo|rspec|phpunit|mypy|pyright|eslint|playwright test|ruff check|golangci-lint run)\b|(?:go|cargo|swift|dotnet|mix|zig|nix|bazel) (?:test|build|vet|check|clippy)\b|(?:\.\/)?(?:gradlew?|mvnw?|xcodebuild|ctest)\b|make$)/;

/** The simple commands of a line, without their variables. A here-document's text is not read. */
function partsOf(command: string): string[] {
  return (command.slice(0, 2000).split('<<')[0] ?? '')
    .replace(/"[^"]*"|'[^']*'/g, '""')
    .split(/&&|\|\|?|[;\n]/)
    .map((part) => part.trim().replace(/^\(?(?:\w+=\S* +|timeout \d+ +|time +)*/, ''))
    .filter((part) => part && !part.startsWith('#'));
}

export const onlyLooks = (command: string): boolean =>
  partsOf(command).every((part) => LOOKS_ONLY.test(part));

export const undoesWork = (command: string): boolean =>
  partsOf(command).some((part) => UNDOES.test(part));

export const isCheck = (command: string): boolean =>
  partsOf(command).some((part) => CHECKS.test(part));

/** The programs and subcommands that it runs: equal for two tries at the same thing. */
export function purposesOf(command: string): string[] {
  const parts = partsOf(command);
  const acting = parts.filter((part) => !LOOKS_ONLY.test(part));
  return (acting.length ? acting : parts).map(
    (part) =>
      /^\S+(?: +(?:run|exec|-m|pr|issue)(?= ))?(?: +[a-z][\w:.-]*(?= |$))?/.exec(part)?.[0] ?? part,
  );
}

/** Without a leading `cd` into the folder that the brief names anyway. */
export function fromFolder(command: string, folder: string | undefined): string {
  const [change = '', target] =
    /^cd ["']?([^"'&;\n]{1,500}?)\/?["']? ?(?:&&|;)\s*/.exec(command) ?? [];
  return target && target === folder ? command.slice(change.length) : command;
}
