import { GAP } from './excerpt';

/** What a command line is for, judged by its text alone. */

const LOOKS_ONLY =
  /^(?:ls|ll|cat|head|tail|echo|printf|pwd|wc|find|fd|grep|rg|tree|which|type|sleep|true|file|stat|du|nl|sort|uniq|cut|tr|awk|test|\[|cd|date|sed -n|Get-\w+|Select-\w+|git (?:status|diff|log|show|branch|ls-files|rev-parse|blame|grep))(?: |$)/;
const UNDOES =
  /^git (?:revert|reset --hard|restore (?!--staged)|checkout (?:\S+ )?(?:-- |\.$)|stash(?: push| -|$))/;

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

/** The programs and subcommands that it runs: equal for two tries at the same thing. */
export function purposesOf(command: string): string[] {
  const parts = partsOf(command);
  const acting = parts.filter((part) => !LOOKS_ONLY.test(part));
  return (acting.length ? acting : parts).map(
    (part) =>
      /^\S+(?: +(?:run|exec|-m|pr|issue)(?= ))?(?: +[a-z][\w:.-]*(?= |$))?/.exec(part)?.[0] ?? part,
  );
}

const SETS_UP =
  /^(?:#|(?:export )?\w+=\S*$|\w+=["$]|cd \S+$|echo\b|set -|(?:do|done|then|fi|else)$)/;

/** A script's lines that do something, as one line. A here-document's text is left out. */
export function actingLines(command: string): string {
  const [script = '', ...documents] = command
    .slice(0, 4000)
    .replace(/\s{0,8}\\\r?\n\s*/g, ' ')
    .split(/(?<=<<.{1,80})\n/);
  const lines = script
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const acting = lines.filter((line) => !SETS_UP.test(line) || line.includes('&&'));
  const shown = acting.length ? acting : lines;
  return [shown[0] !== lines[0] && GAP, shown.join(' ⏎ '), documents.length && GAP]
    .filter(Boolean)
    .join(' ');
}

/** Without the redirection and paging at its end, which only served to shorten its output. */
export const withoutPaging = (command: string): string =>
  command.replace(/(?: 2>&1| 2>\/dev\/null| \| (?:head|tail)(?: -n)?(?: -?\d+)?){1,3}$/, '');

/** A pipeline exits as its last command does, whatever the first one did. */
export const hidesExitCode = (command: string): boolean =>
  / \|\|? /.test(command) && !command.includes('pipefail');

/** Without a leading `cd` into the folder that the brief names anyway. */
export function fromFolder(command: string, folder: string | undefined): string {
  const [change = '', target] =
    /^cd ["']?([^"'&;\n]{1,500}?)\/?["']? ?(?:&&|;)\s*/.exec(command) ?? [];
  return target && target === folder ? command.slice(change.length) : command;
}
