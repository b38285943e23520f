/** What a command sets out to do, so that a later try at the same thing can be recognised. */

import type { Command, ScriptCommand } from '../model/facts';
import { isCheckKind } from './programs';

/** Options that narrow a run to some of its tests. */
const NARROWS =
  /^--?(?:run|filter|grep|ignore|exclude|deselect|skip)[\w-]*=|^--?(?:lib|doc|bins|short|changed)$/;

/**
 * A check is known by its folder and its targets, and other programs by their subcommand, if any.
 * The goal has three lines: the folder, the program and the targets.
 */
export function goalOf({ name, text, purpose }: ScriptCommand, folder = ''): string {
  if (!isCheckKind(purpose)) return `${folder}\n${name.includes(' ') ? name : text}\n`;
  const words = text.split(' ');
  const start = words.findIndex((word) => word.endsWith(name.replace(/^.* /, '')));
  const targets = words
    .slice(start + 1)
    // The path after `--ignore` is left out, so it belongs to its option.
    .join(' ')
    .replace(/(--(?:ignore|exclude|deselect)[\w-]*) /g, '$1=')
    .split(' ')
    .filter((word) => !/^(?:-|\.$|\.\/\.\.\.$|run$)/.test(word) || NARROWS.test(word));
  const scope = words
    .slice(0, start)
    .filter((_, index) => /^(?:--filter|-F|-w|-p)$/.test(words[index - 1] ?? ''));
  return `${folder}\n${name}\n${[...scope, ...targets].join(' ')}`;
}

const isPath = (word: string): boolean => /^[^-'"].*(?:\/|\.\w)/.test(word);

/** `tests/` holds `tests/a.py`, which holds `tests/a.py::one`. */
const holds = (wide: string, path: string): boolean =>
  `${path}/`
    .replace('::', '/')
    .startsWith(`${wide.replace('::', '/').replace(/\/(?:\.{3})?$/, '')}/`);

/** Whether a run took in all that another set out to do, as a run of all tests does a run of some. */
export function covers(done: string, goal: string): boolean {
  const start = done.lastIndexOf('\n') + 1;
  if (!start || done === goal) return done === goal;
  if (!goal.startsWith(done.slice(0, start))) return false;
  const [ran = [], wanted = []] = [done, goal].map((one) =>
    one.slice(start).split(' ').filter(Boolean),
  );
  const [ranPaths, wantedPaths] = [ran.filter(isPath), wanted.filter(isPath)];
  const hasAllPaths =
    !ranPaths.length ||
    (wantedPaths.length > 0 &&
      wantedPaths.every((path) => ranPaths.some((one) => holds(one, path))));
  return hasAllPaths && ran.every((word) => isPath(word) || wanted.includes(word));
}

/** Its text was cut or holds a variable, as that of a here-document is, so it does not say all. */
export const isPartlyKnown = ({ name, text }: Command): boolean =>
  !name.startsWith('git ') && /…$|<<|\$/.test(text);

/** A command without its options. `git stash pop` and `git stash list` share a goal, but not this. */
export const operandsOf = ({ name, text }: Command): string =>
  [
    name,
    ...text
      .split(' ')
      .filter((word) => !/^(?:-|\w+=)/.test(word))
      .slice(1),
  ].join(' ');
