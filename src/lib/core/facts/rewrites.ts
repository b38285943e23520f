/** Commands that may have changed files without saying which, or how: formatters, git, scripts. */

import type { CallEvent } from '../model/events';
import type { ScriptCommand } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { baseName } from '../text/format';
import { namedBy, wordsOf } from './named-paths';
import { isInside } from './paths';
import { readScript } from './script';
import { folderOf, isProject, scriptOf, siteOf } from './site';

export interface Rewrite {
  /** `unseen` and `switch` are no command's: the client noticed a changed file, or another branch. */
  by: 'git' | 'formatter' | 'shell' | 'subagent' | 'unseen' | 'switch';
  command: string;
  /** Takes a path as `resolvePath` spells it. */
  covers: (path: string) => boolean;
  /** What git may later take back: a stash, its pop, or a move to the named branch. */
  move?: 'stash' | 'pop' | { branch?: string };
}

const WEB = /\.(?:[cm]?[jt]sx?|svelte|vue|astro|s?css|less|html|jsonc?|mdx?|ya?ml|graphql)$/;
const SCRIPTS = /\.(?:[cm]?[jt]sx?|svelte|vue|astro|css|jsonc?)$/;
const CODE = /\.(?!(?:mdx?|txt|lock|toml|ya?ml|csv|example)$)\w+$/;

/** Each formatter, the words with which it writes, and the files that it is for. */
const FORMATTERS: [program: RegExp, writes: RegExp, files: RegExp][] = [
  [/^prettier\b/, / (?:--write|-w)\b/, WEB],
  [
    /^(?:eslint|oxlint|biome|ultracite|stylelint|next lint)\b/,
    / (?:--write|--apply|(?:--)?fix)\b/,
    SCRIPTS,
  ],
  [/^(?:gofmt|gofumpt|goimports|golines)\b/, / -\w?w/, /\.go$/],
  [/^(?:go|golangci-lint)\b/, / (?:fmt|(?:--)?fix)\b/, /\.go$/],
  [/^(?:black|isort|autopep8|yapf)\b/, /^/, /\.pyi?$/],
  [/^ruff\b/, / (?:format|--fix)\b/, /\.pyi?$/],
  [/^(?:rustfmt|cargo)\b/, /fmt\b| (?:--)?fix\b/, /\.rs$/],
  [/^rubocop\b/, / (?:-[aA]|--auto-?correct)\b/, /\.rb$/],
  [/^(?:clang-format|shfmt)\b/, / -[iw]\b/, CODE],
  [/^markdownlint/, / --fix\b/, /\.md$/],
  [
    /^(?:npm|pnpm|yarn|bun|deno|turbo|nx|oxfmt|dprint)\b/,
    /(?:[ :-]|ox)(?:format|fmt|prettier|fix)\b(?!:check)/,
    WEB,
  ],
  [
    /^(?:make|just|mise|task|dotnet|mix|dart|swift|terraform|zig)\b/,
    /[ :-](?:format|fmt|fix)\b(?![:-]check)/,
    CODE,
  ],
  [/^(?:pre-commit|prek|lint-staged)\b/, /^(?!.* install)/, /./],
];
const ONLY_CHECKS = / (?:--check|--diff|--dry-run|--help|--version|--verify-no-changes)\b/;
const CHANGED_NOTHING = /No fixes applied|^\d+ files? left unchanged|^All checks passed!/m;
/** What a formatter, or the hook that runs it, prints when it has changed something. */
const CHANGED_SOME =
  /\bFixed \d+ files?|\(\d+ fixed|\d+ files? reformatted|files were modified by this hook|Applying modifications from tasks/;
/** A package manager prints the script that it runs. */
const BANNER = /^[>$] (\w.{0,300})$/gm;

/** Each package manager's command, and the files that it keeps. */
const MANIFESTS: [command: RegExp, files: RegExp][] = [
  [
    /^(?:npm|pnpm|yarn|bun) (?:(?:install|i|add|remove|uninstall|update)(?: -\S+)* [^-\s]|version|pkg set)/,
    /\/package\.json$/,
  ],
  [/^go (?:get|mod (?:tidy|edit))/, /\/go\.(?:mod|sum)$/],
  [/^cargo (?:add|remove)/, /\/Cargo\.toml$/],
  [/^(?:uv|poetry) (?:add|remove)/, /\/pyproject\.toml$/],
];

const INTERPRETER = /^(?:python[\d.]*|py|node|bun|deno|tsx|ruby|perl|php|ed|ex|awk|gawk)\b/;
const SCRIPT_WRITES =
  /write_?(?:text|bytes|lines|file)|\.write\(|['"][wa]b?['"]\s*[,)]|inplace|\.(?:unlink|rename)|os\.(?:remove|replace)/i;
const FILE_PROGRAM = /^(?:rm|mv|cp|git (?:rm|mv)|g?sed -i|perl -i|(?:remove|move|copy)-item)$/;
/** Generators, such as `rails generate` and `npx shadcn add`, list the files that they write. */
const GENERATES = / (?:generate|g|scaffold|new|init|add|make:\w+)$/;
const IN_PLACE = / (?:g?sed|perl) (?:-\w+ )*-\w*i| -delete\b/;

/** The paths that a command is given. Undefined where they cannot be told, or there are none. */
function pathsIn(words: string[]): string[] | undefined {
  if (words.some((word) => /[$`…]|^\{\}$/.test(word))) return undefined;
  const paths = words.filter((word) => !word.startsWith('-') && /[./]/.test(word));
  return paths.length ? paths : undefined;
}

/** The paths that a git command may rewrite: an empty list for all, and undefined for none. */
function gitScope({ name, text, git }: ScriptCommand): string[] | undefined {
  const words = wordsOf(text);
  const rest = words.slice(words.indexOf(name.replace(/^.* /, '')) + 1);
  const listed = rest.includes('--') ? rest.slice(rest.indexOf('--') + 1) : undefined;
  const files = (given: string[]): string[] =>
    given.some((word) => /[$`…]/.test(word)) ? [] : given.filter((word) => !word.startsWith('-'));
  if (/^(?:git (?:checkout|switch)|gh pr checkout)$/.test(name))
    return git?.action === 'branch' ? (git.isNew ? undefined : []) : files(listed ?? rest);
  if (name === 'git restore')
    return /--staged|-S\b/.test(text) && !/--worktree|-W\b/.test(text) ? undefined : files(rest);
  if (name === 'git reset') return / --(?:hard|keep|merge)/.test(text) ? [] : undefined;
  if (name === 'git stash')
    return / (?:list|show|drop|clear)\b/.test(text) ? undefined : files(listed ?? []);
  if (name === 'gh pr merge') return / (?:-d|--delete-branch)(?: |$)/.test(text) ? [] : undefined;
  const rewrites =
    /^(?:git (?:pull|merge|rebase|cherry-pick|revert|am|apply|clean|bisect|filter-\w+)$|patch\b)/;
  return rewrites.test(name) && !/ (?:--check|--cached|--dry-run|--stat|-n)\b/.test(text)
    ? []
    : undefined;
}

function moveOf({ name, text, git }: ScriptCommand): Rewrite['move'] {
  if (name === 'git stash') return / stash (?:pop|apply)\b/.test(text) ? 'pop' : 'stash';
  return git?.action === 'branch' ? { branch: git.branch } : undefined;
}

/** A merge lists the files that it changed, or says that there was nothing to do. */
function isListedMerge(command: ScriptCommand, script: ScriptCommand[], output: string): boolean {
  const merges = script.filter(({ name }) => /^git (?:pull|merge)$/.test(name));
  const isOnly = merges.length === 1 && merges[0] === command;
  const listed = /^(?:Fast-forward|Merge made by .*)\n(?: .*\|.*\n)+ \d+ files? changed/m;
  return (
    isOnly && (/^(?:Already|Current branch \S+ is) up.to.date/m.test(output) || listed.test(output))
  );
}

/** Whether `rewritesOf` can find anything in a call, or in a command that the user ran. */
export const mayRewrite = ({ entry, result }: LinkedEvent): boolean =>
  entry.input === 'shell' ||
  (entry.meaning === 'run' &&
    result?.entry.status !== 'denied' &&
    scriptOf(entry).some(
      ({ purpose, text }) => purpose !== 'look' || /-exec|-delete|inplace/.test(text),
    ));

/** The files that a command formats, if it is a formatter. */
const formatted = ({ name, text }: ScriptCommand): RegExp | undefined =>
  ONLY_CHECKS.test(text)
    ? undefined
    : FORMATTERS.find(([program, words]) => program.test(name) && words.test(text))?.[2];

const runsScripts = ({ name }: ScriptCommand): boolean =>
  /^(?:npm|pnpm|yarn|bun) |^git commit$/.test(name);

/** By their names, the commands that have shown that they run a formatter, with the files that it is for. */
export type Formatting = ReadonlyMap<string, RegExp>;

/** `npm run check` may run `biome check --write`, which only its output tells. */
export function formattingIn(event: LinkedEvent, output: string): Formatting {
  const [runner, ...others] =
    event.entry.kind === 'call' ? scriptOf(event.entry).filter(runsScripts) : [];
  if (!runner || others.length) return new Map();
  const banners = [...output.slice(0, 20_000).matchAll(BANNER)].slice(0, 20);
  const [files] = banners.flatMap(([, line = '']) =>
    readScript(line).flatMap((one) => formatted(one) ?? []),
  );
  return new Map(files && [[runner.name, files]]);
}

/** `source` is the whole command, and `output` is what it printed. */
export function rewritesOf(
  event: LinkedEvent,
  source: string,
  output: string,
  formatting: Formatting,
): Rewrite[] {
  const site = siteOf(event);
  const script = event.entry.kind === 'call' ? scriptOf(event.entry) : readScript(source);
  const isMentioned = (path: string): boolean => source.includes(baseName(path));
  return script.flatMap((command): Rewrite[] => {
    const { name, text, writes = [] } = command;
    const folder = folderOf(command, event.entry, site);
    const found = (by: Rewrite['by'], covers: Rewrite['covers']): Rewrite[] => [
      { by, command: text, covers },
    ];
    const among = (words: string[]): Rewrite['covers'] => {
      const here = namedBy(words, folder, site.root);
      if (!site.otherFolder) return here;
      const other = folderOf(command, event.entry, { ...site, folder: site.otherFolder });
      const there = namedBy(words, other, site.root);
      return (path) => here(path) || there(path);
    };
    const isHere = folder.includes('$') ? () => true : among(['.']);
    const paths = pathsIn(wordsOf(text).slice(1));

    const scope = gitScope(command);
    if (scope) {
      const repository =
        site.root && isInside(folder, site.root) && !/worktrees?\//.test(folder)
          ? site.root
          : folder;
      const isTracked = among([repository]);
      const isListed = (path: string): boolean =>
        isTracked(path) && output.includes(baseName(path));
      const covers = scope.length
        ? among(scope)
        : isListedMerge(command, script, output)
          ? isListed
          : isTracked;
      return isProject(folder, site)
        ? [{ by: 'git', command: text, covers, move: moveOf(command) }]
        : [];
    }
    const hasSaidSo =
      command.purpose !== 'look' &&
      command === script.findLast(({ purpose }) => purpose !== 'look') &&
      CHANGED_SOME.test(output);
    const own = formatted(command);
    const files = own ?? formatting.get(name) ?? (hasSaidSo ? CODE : undefined);
    if (files) {
      // Behind a filter, the words may be those of only one of several runs.
      if ((own || !command.view) && CHANGED_NOTHING.test(output) && !CHANGED_SOME.test(output))
        return [];
      const isLongList = text.endsWith('…') && !/[$*]/.test(source);
      const isMeant = !own ? isHere : paths ? among(paths) : isLongList ? isMentioned : isHere;
      // Prettier lists each file that it left alone.
      const isListedUnchanged = (path: string): boolean => {
        const lines = output.split('\n').filter((line) => line.includes(baseName(path)));
        return lines.length > 0 && lines.every((line) => line.endsWith('(unchanged)'));
      };
      return found(
        'formatter',
        (path) => files.test(path) && isMeant(path) && !isListedUnchanged(path),
      );
    }
    const manifest = MANIFESTS.find(([words]) => words.test(text));
    if (manifest) return found('shell', (path) => manifest[1].test(`/${path}`) && isHere(path));

    const written = among(writes.map(({ path }) => path));
    if (FILE_PROGRAM.test(name) || IN_PLACE.test(` ${text}`)) {
      const matched = among(wordsOf(text).filter((word) => /^[^\s$]*\*[^\s$]*$/.test(word)));
      const isCopy = /^(?:cp|copy-item)$/.test(name);
      const isOpen = /^find /.test(text) || /\$|\{\}|…$|^xargs /.test(text);
      // A copied folder may hold any file.
      const reached = isCopy ? among(writes.length ? [] : wordsOf(text).slice(-1)) : matched;
      if (writes.length || isCopy || !isOpen)
        return found('shell', (path) => written(path) || reached(path));
      // The files come from a variable or a pipe. An edit in place may then reach any of them.
      const isEdit = /sed|perl/.test(text) && !/\bfor \w+ in [^$*]+?(?:;|\n)/.test(source);
      return found('shell', (path) => isMentioned(path) || (isEdit && isHere(path)));
    }
    if (INTERPRETER.test(name) && SCRIPT_WRITES.test(source)) return found('shell', isMentioned);
    const isListedByOther = script.some(
      ({ purpose, says }) => purpose === 'look' && says === undefined,
    );
    if (command.purpose === 'other' && GENERATES.test(name) && !isListedByOther) {
      const listed = among(
        output
          .slice(0, 20_000)
          .split(/[\s'"`]+/)
          .filter((word) => /^[\w@./-]+\.\w+$/.test(word)),
      );
      return found('shell', (path) => written(path) || listed(path));
    }
    return writes.length ? found('shell', written) : [];
  });
}

const ONLY_LOOKS = /explor|plan|review|research|investigat/i;
const REPORTS_CHANGE =
  /\b(?:updated|edited|modified|changed|added|fixed|implemented|rewrote|created|removed|renamed)\b/i;

/** A subagent whose log is missing may have changed each file that its report names. */
export function rewritesBySubagent({ args, subject }: CallEvent, report: string): Rewrite[] {
  const role = args.find(({ name }) => /agent_?(?:type|name)?$/i.test(name))?.value ?? '';
  if (ONLY_LOOKS.test(role) || !REPORTS_CHANGE.test(report)) return [];
  return [{ by: 'subagent', command: subject, covers: (path) => report.includes(baseName(path)) }];
}
