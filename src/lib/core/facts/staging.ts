import type { LinkedEvent } from '../model/session';
import { namedBy, wordsOf } from './named-paths';
import { folderOf, scriptOf, siteOf } from './site';

/** A command's text is shortened, and a list of files to add is often longer. */
function wholeText(text: string, source: string): string {
  if (!text.endsWith('…')) return text;
  const joined = source.replace(/\\\r?\n/g, ' ').replace(/[ \t]+/g, ' ');
  const start = joined.indexOf(text.slice(0, -1));
  return start < 0 ? text : (joined.slice(start).split(/[;&|\n]/, 1)[0] ?? text);
}

/** Tells whether a call's `git add` or `git commit -a` takes in a file. `source` is its whole script. */
export function stagedBy(
  call: LinkedEvent,
  source: string,
): (path: string, isUntracked: boolean) => boolean {
  const site = siteOf(call);
  const stagings = scriptOf(call.entry).flatMap((command) => {
    const { name, text, conditional } = command;
    if (conditional || (name !== 'git add' && name !== 'git commit')) return [];
    const words = wordsOf(wholeText(text, source));
    const args = words.slice(words.indexOf(name.slice(4)) + 1);
    const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
    const among = (paths: string[]): ReturnType<typeof namedBy> =>
      namedBy(paths, folderOf(command, call.entry, site), site.root);
    if (name === 'git commit')
      return has(/^-[qns]*a[qnsm]*$|^--all$/) ? { covers: among(['.']), onlyTracked: true } : [];
    if (has(/^-[pinN]$|^--(?:patch|dry-run|intent)|^:[!^(]/)) return [];
    const paths = args.filter((arg) => !arg.startsWith('-') && !/[$…]/.test(arg));
    const isAll = has(/^-[Au]$|^--(?:all|update)$/) && args.every((arg) => arg.startsWith('-'));
    return { covers: among(isAll ? ['.'] : paths), onlyTracked: has(/^-u$|^--update$/) };
  });
  return (path, isUntracked) =>
    stagings.some(({ covers, onlyTracked }) => covers(path) && !(onlyTracked && isUntracked));
}
