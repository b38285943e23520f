import { factsOf, type CallFacts } from '../facts/calls';
import { BECAUSE } from '../facts/causes';
import { folderOptionIn } from '../facts/intents';
import { isInside, isTemporary, resolvePath, spelledLike } from '../facts/paths';
import { siteOf } from '../facts/site';
import type { Command } from '../model/facts';
import { clip } from '../text/excerpt';
import { baseName } from '../text/format';
import { code } from '../text/markdown';
import { stripTerminalCodes } from '../text/shorten';
import { changedFiles, changesMade, relativePath, type Call } from '../tree/work';
import { ERROR_LINE } from './cues';
import { pathCode, type Source } from './source';

export const hasEnded = ({ result, report }: Call): boolean =>
  Boolean(result && !result.entry.running && (!result.entry.background || report));

/** A call's facts as its history knows them. One that ends after the cut has no outcome yet. */
export function factsAt(one: Call): CallFacts {
  const facts = factsOf(one.call);
  return hasEnded(one) ? facts : { commands: facts.commands, git: [], changes: [] };
}

export const hasWorked = (one: Call): boolean =>
  hasEnded(one) && one.result?.entry.status === 'ok' && !factsAt(one).failure;

export const wasCancelled = ({ result }: Call): boolean => result?.entry.status === 'cancelled';

/** An agent's notes and settings: Markdown anywhere, and a hidden folder in the home folder. */
const AGENTS_OWN =
  /\.md$|^(?:~|\/root|(?:\w:)?[\\/](?:home|Users)[\\/][^\\/]+)[\\/]\.(?!.*worktree)[^\\/]+[\\/]/;

/** Any file but a scratch file, or one of the agent's own, outside the session's folder and its worktrees. */
export function isProjectFile(
  path: string,
  { place, calls }: Source['cut'],
  folder = place.folder,
): boolean {
  if (!/^(?:[/~]|\w:)/.test(relativePath(path, folder))) return true;
  if (!AGENTS_OWN.test(path) && !isTemporary(path)) return true;
  const last = calls.at(-1)?.call;
  return !!last && siteOf(last).worktrees.some((worktree) => isInside(path, worktree));
}

export const changesProject = (one: Call, { cut }: Source): boolean =>
  changesMade(one).some(({ path }) => isProjectFile(path, cut));

/** The edited files of the project, or of a scratch `folder`: "`a.ts`, `b.ts`, and 3 more". */
export function editedNames(
  calls: Call[],
  { cut, words }: Source,
  { folder = cut.place.folder, most = 2 } = {},
): string {
  const paths = changedFiles(calls)
    .filter(
      ({ path, created, action }) =>
        (isProjectFile(path, cut) || isProjectFile(path, cut, folder)) &&
        !(created && action === 'delete'),
    )
    // What a command moved or removed may be a folder.
    .filter(({ path, shell }) => !shell || baseName(path).includes('.'))
    .reverse();
  const named = new Set(paths.slice(0, most).map(({ path }) => baseName(path)));
  const names = [...named].map((name) => code(clip(name, 20)));
  if (paths.length > named.size) names.push(words.more(paths.length - named.size));
  return names.join(', ');
}

/** Where to type a command. One with an option such as `-C web` goes to its folder by itself. */
function startingFolder(text: string, folder: string): string | undefined {
  const target = folderOptionIn(text.split(' '));
  if (!target) return folder;
  const end = `/${resolvePath(target)}`;
  return folder.endsWith(end) ? folder.slice(0, -end.length) : undefined;
}

/** " (in `web`)" for a command that ran in another folder than the brief's own. */
export function inFolder(folder: string | undefined, { cut, words }: Source): string {
  const home = cut.place.folder && resolvePath(cut.place.folder);
  const inside = folder && spelledLike(folder, home);
  if (!inside || inside === home) return '';
  // A `$` stands where the shell computed a part of the path.
  return ` (${inside.includes('$') ? words.inUnknownFolder : `${words.inFolder} ${pathCode(inside, home)}`})`;
}

/** Whole words only: half a path would be taken for a real one. */
export function commandCode({ text, folder }: Command, tokens: number, source: Source): string {
  const home = source.cut.place.folder && resolvePath(source.cut.place.folder);
  const where = inFolder(folder && startingFolder(text, folder), source);
  const whole = text.replace(/ \S*…$/, ' […]');
  const local = home && !where ? whole.replaceAll(` ${home}/`, ' ./') : whole;
  const kept = clip(local, tokens);
  const [, start = '', gap = ''] = /^(.+) \S+( \[…\])$/.exec(kept) ?? [];
  return (
    code(gap && !local.startsWith(`${kept.slice(0, -gap.length)} `) ? start + gap : kept) + where
  );
}

/** An error often opens with a long path, which would leave no room for its words. */
const withShortPaths = (line: string): string =>
  line
    .slice(0, 600)
    .replace(/(?:[\\/][\w.@-]+){3,}(?=[\\/][\w.@-]+[\\/][\w.@-]+)/g, (middle) => `${middle[0]}…`);

/** Some lines of an output: from its first error on, or else its last ones. */
export function tellingLines(output: string, count: number, error?: string): string {
  const ends =
    output.length > 60_000 ? `${output.slice(0, 30_000)}\n${output.slice(-30_000)}` : output;
  const plain = stripTerminalCodes(ends).replace(/<\/?tool_use_error>/g, '');
  const lines = [...new Set(plain.split('\n'))].filter(
    (line) => /[\p{L}\p{N}]/u.test(line) && !/^Exit code:? \d+$/.test(line),
  );
  const start = error?.split(BECAUSE)[0]?.slice(0, 40);
  const known = start ? lines.findIndex((line) => line.replace(/\s+/g, ' ').includes(start)) : -1;
  // Where a command printed results before it failed, its message may be one of those.
  const worded =
    start && !ERROR_LINE.test(lines[known] ?? '')
      ? lines.findIndex((line) => ERROR_LINE.test(line))
      : -1;
  const first = worded < 0 ? known : worded;
  // An error near the end, such as "BUILD FAILED", has its reasons before it.
  const from = Math.max(Math.min(first < 0 ? Infinity : first, lines.length - count), 0);
  return lines
    .slice(from, from + count)
    .map((line) => clip(withShortPaths(line), 60))
    .join('\n');
}
