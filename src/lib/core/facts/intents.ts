/** What a command would do to a repository or to files, if it succeeds. */

import type { ChangeSummary, GitAct } from '../model/facts';
import { oneLine } from '../text/shorten';
import { fromSubcommand } from './programs';

const SUBJECT = 160;
const HASH = /^[0-9a-f]{7,40}$/;
const TAG = /^(?:tag$|refs\/tags\/|(?:\S+@|v?)\d+\.\d+\.\d)/;

/** The value of an option, as in `-m text`, `-am text` or `--message=text`. */
export function optionValue(args: string[], option: RegExp): string | undefined {
  for (const [index, arg] of args.entries()) {
    if (option.test(arg)) return args[index + 1];
    const equals = arg.startsWith('--') ? arg.indexOf('=') : -1;
    if (equals > 0 && option.test(arg.slice(0, equals))) return arg.slice(equals + 1);
  }
  return undefined;
}

/** A message's first line, unless the shell fills in a part of it. */
function subjectOf(message: string | undefined): string | undefined {
  const line = message?.trimStart().split('\n', 1)[0];
  return line && !/\$[\w({]/.test(line) ? oneLine(line, SUBJECT) : undefined;
}

const literal = (word: string | undefined): string | undefined =>
  word && !/[$`*?]/.test(word) ? word : undefined;

const operandsOf = (args: string[]): string[] => args.filter((arg) => !arg.startsWith('-'));

function checkoutIntent(verb: string, args: string[], text: string): GitAct | undefined {
  const created = optionValue(args, /^-q?[bBcC]$|^--(?:create|orphan)$/);
  if (created)
    return {
      action: 'branch',
      branch: literal(created),
      isNew:
        !/^-q?[BC]$/.test(args.find((arg) => /^-q?[bBcC]$/.test(arg)) ?? '') &&
        operandsOf(args).length === 1
          ? true
          : undefined,
    };
  const operands = operandsOf(args);
  const [target = ''] = operands;
  if (args.some((arg) => /^--(?:ours|theirs)$/.test(arg))) return undefined;
  // Files taken from another commit are a change, and only those from HEAD undo work.
  const before = args.includes('--') ? operandsOf(args.slice(0, args.indexOf('--'))) : undefined;
  if (
    before ||
    operands.length > 1 ||
    (verb === 'checkout' && /\.[a-z]{0,6}$|\/$|(?:^|\/)\./i.test(target))
  ) {
    const source = before
      ? before[0]
      : /[./]/.test(target) && !target.startsWith('origin/')
        ? undefined
        : target;
    return !source || source === 'HEAD' ? { action: 'revert', subject: text } : undefined;
  }
  if (HASH.test(target)) return { action: 'branch', hash: target };
  return {
    action: 'branch',
    branch: /^(?:HEAD|origin\/)/.test(target) ? undefined : literal(target),
  };
}

/** The two names in `git checkout -B new base`, which begins a branch somewhere else than here. */
export function branchFromBase(command = ''): { branch: string; base: string } | undefined {
  const [, branch, base] = / -q?[bBcC] (\S+) (?!HEAD$)(\S+)$/.exec(command) ?? [];
  return branch && base ? { branch, base } : undefined;
}

const TAKES_VALUE = /^-[a-zA-Z]*[mFCc]$|^--(?:message|file|author|date|fixup|squash|trailer)$/;

/** Whether the arguments of `git commit` choose what goes in. */
export const commitsPart = (args: string[]): boolean =>
  args.some(
    (arg, at) =>
      !TAKES_VALUE.test(args[at - 1] ?? '') && /^(?:[^-]|-p$|--(?:patch|pathspec|inter))/.test(arg),
  );

/** The folder that a command is told to work in, as by `git -C web`. */
export function folderOptionIn([program = '', ...args]: string[]): string | undefined {
  if (!/^(?:git|make|go|npm|pnpm|yarn|bun)$/.test(program)) return undefined;
  const options = args.slice(0, args.length - fromSubcommand(args).length);
  return optionValue(options, /^(?:-C|--prefix|--cwd|--dir)$/);
}

/** `input` is the here-document that the command reads. */
export function gitIntent(
  [program, ...all]: string[],
  text: string,
  input?: string,
): GitAct | undefined {
  const [verb = '', ...args] = fromSubcommand(all);
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  if (has(/^--(?:dry-run|help|abort|web)$/)) return undefined;
  if (program !== 'git') {
    if (verb !== 'pr' && verb !== 'mr') return undefined;
    if (args[0] === 'create')
      return { action: 'pull-request', subject: subjectOf(optionValue(args, /^(?:-t|--title)$/)) };
    if (args[0] === 'checkout') return { action: 'branch' };
    const target = args.find((arg) => /^(?:#|http\S+\/pull\/)?\d+$/.test(arg));
    const number = Number(target?.replace(/^.*\D/, '')) || undefined;
    if (args[0] === 'close') return number ? { action: 'close', number } : undefined;
    return args[0] === 'merge' && !has(/^--(?:disable-)?auto$/)
      ? { action: 'merge', number }
      : undefined;
  }
  const [first, second] = operandsOf(args);
  switch (verb) {
    case 'commit': {
      const message = optionValue(args, /^-[aqnsS]{0,4}m$|^--message$/) ?? input;
      return {
        action: 'commit',
        subject: subjectOf(message),
        amends: has(/^--amend$/) || undefined,
      };
    }
    case 'push':
      // To push only tags moves no branch.
      if (has(/^(?:--delete|-d|-n|:.*)$/) || (second ? TAG.test(second) : has(/^--tags$/)))
        return undefined;
      return { action: 'push', branch: literal(second?.replace(/^.*:|^HEAD$/, '')) };
    case 'checkout':
    case 'switch':
      return checkoutIntent(verb, args, text);
    case 'branch':
      // A new name for the current branch leaves the files and commits as they are.
      return has(/^(?:-[mM]|--move)$/) && first && !second
        ? { action: 'branch', branch: literal(first), isNew: true }
        : undefined;
    case 'restore':
      return has(/^(?:--staged|-S|--source.*|-s)$/)
        ? undefined
        : { action: 'revert', subject: text };
    case 'revert':
      return { action: 'revert', subject: text };
    case 'reset':
      if (!first || first === 'HEAD')
        return has(/^--hard$/) ? { action: 'revert', subject: text } : undefined;
      if (
        !has(/^--(?:hard|soft|mixed|keep)$/) &&
        (second || has(/^--$/) || !/^HEAD[~^]|^[0-9a-f]{7,40}$|^origin\//.test(first))
      )
        return undefined;
      return {
        action: 'reset',
        hash: HASH.test(first) ? first : undefined,
        subject: text,
        discards: (has(/^--hard$/) && /^HEAD[~^]/.test(first)) || undefined,
      };
    case 'pull':
    case 'merge':
    case 'rebase':
    case 'cherry-pick':
    case 'filter-repo':
    case 'filter-branch':
    case 'am':
      return has(/^(?:-n|--no-commit|--squash|--analyze)$/)
        ? undefined
        : { action: 'reset', subject: text };
    default:
      return undefined;
  }
}

export const shellChange = (
  path: string,
  action: ChangeSummary['action'],
  added = 0,
): ChangeSummary[] =>
  // A variable may hold a list of files, which is no path.
  literal(path) && !/[{}]|\.\w+\s+\S+\.\w|^\/dev\/|^nul$|^\d?$|^\w{2,}:/i.test(path)
    ? [{ path, action, added, removed: 0, shell: true }]
    : [];

/** The files that a program writes through its arguments. */
export function writesOf([program = '', ...all]: string[], name: string): ChangeSummary[] {
  const args = program === 'git' ? fromSubcommand(all).slice(1) : all;
  const operands = operandsOf(args).filter(Boolean);
  const each = (paths: string[], action: ChangeSummary['action']): ChangeSummary[] =>
    paths.flatMap((path) => shellChange(path, action));
  const named =
    optionValue(args, /^-(?:Literal|File)?Path$/i) ??
    operands.find(
      (arg) => !/^-(?:Encoding|ErrorAction|Value)$/i.test(args[args.indexOf(arg) - 1] ?? ''),
    ) ??
    '';
  switch (name) {
    case 'rm':
    case 'git rm':
      return args.includes('--cached') ? [] : each(operands, 'delete');
    case 'mv':
    case 'git mv':
    case 'cp': {
      const target = operands.at(-1) ?? '';
      const sources = operands.slice(0, -1);
      const isFile = (path: string): boolean => /[^/.]\.\w+$/.test(path);
      const nameOf = (path = ''): string => path.replace(/^.*\/(?=.)/, '');
      const isFolder = sources.length > 1 || /[/.]$/.test(target);
      // In `cp a.ts src`, nothing says whether `src` is a folder. `cp .env.example .env` names a file.
      const isUnclear =
        isFile(sources[0] ?? '') &&
        !isFile(target) &&
        !nameOf(sources[0]).startsWith(`${nameOf(target)}.`);
      const targets = isFolder
        ? sources.map((path) => `${target}/${nameOf(path)}`)
        : isUnclear
          ? []
          : [target];
      // The log does not show which files a copied folder holds.
      const isDeep = name === 'cp' && args.some((arg) => /^-[a-zA-Z]*[rRa]|^--rec/.test(arg));
      const made = isDeep ? targets.filter(isFile) : targets;
      // With `-n`, a file that is there already stays as it is.
      return args.some((arg) => /^-t$|^-[a-zA-Z]*n|^--no-clobber/.test(arg))
        ? []
        : [...each(name === 'cp' ? [] : sources, 'delete'), ...each(made, 'update')];
    }
    case 'tee':
      return each(operands, 'update');
    case 'sed -i':
    case 'gsed -i':
    case 'perl -i': {
      const isScript = (index: number): boolean => /^-\w*[ef]$/.test(args[index - 1] ?? '');
      const files = args.filter((arg, index) => arg && !arg.startsWith('-') && !isScript(index));
      return each(args.some((_, index) => isScript(index)) ? files : files.slice(1), 'update');
    }
    case 'remove-item': {
      // PowerShell takes a list, as in `a.txt, b.txt`.
      let list = named;
      for (let at = args.indexOf(named) + 1; list.endsWith(',') && args[at]; at++) list += args[at];
      return each(list.split(','), 'delete');
    }
    case 'set-content':
    case 'add-content':
    case 'out-file':
      return each([named], 'update');
    default:
      return [];
  }
}
