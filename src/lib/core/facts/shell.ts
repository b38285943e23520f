import { GAP } from '../text/excerpt';

/** What a command line is for, judged by its text alone. Nothing here is exact shell grammar. */

export interface Statement {
  /** A pipeline, without the filters at its end that only shortened its output. */
  text: string;
  /** From the program's name on, with quoted arguments emptied. */
  bare: string;
  /** Where it ran, after any `cd` before it. */
  folder: string | undefined;
  /** A filter or `||` followed, so the exit code was not its own. */
  masked: boolean;
}

const MOST_READ = 6000;
const HERE_DOCUMENT = /<<-? ?['"]?(\w+)['"]?(.*)\n[^]*?(?:\n\s{0,8}\1\b|$)/g;
const STATEMENT =
  /(?:"(?:[^"\\]|\\[^])*"|'[^']*'|\$\((?:[^()]|\([^()]*\))*\)|\\[^]|(?<!&)&(?!&)|[^&;\n])+/g;
const FILTERS =
  / (?:2>&1|2>\/dev\/null|\|\| .*|\| (?:head|tail|grep|wc|cat|Select-\w+)\b.*)(?= |$)/g;
const SCAFFOLD =
  /^(?:#|(?:export )?\w+=(?:\S*|".*"|\$\(.*\))$|(?:echo|set|sleep|for|while|if|do|then|done|fi|else|exit)\b|[>)}]|\W*$)/;
const LOOKS =
  /^(?:ls|ll|cat|head|tail|printf|pwd|wc|find|fd|grep|rg|tree|which|type|file|stat|du|nl|awk|test|\[|date|sed -n|Get-\w+|git (?:status|diff|log|show|branch|ls-files|rev-parse|blame|grep))(?: |$)/;
const WRITES = /^(?:rm|rmdir|mv|cp|mkdir|touch|chmod|sed -i|perl -\w*i|cat >|tee|git (?:rm|mv))/;
const UNDOES =
  /^git (?:revert|reset (?:-q )?--hard|restore (?!--staged)|checkout (?:HEAD )?(?:-- |\.$)|stash(?: push| -|$))/;

const unquoted = (word: string): string => word.replace(/^["']|["']$/g, '');

/** A path as seen from a folder, with forward slashes. */
export function resolvePath(path: string, folder = ''): string {
  const whole = /^(?:[\\/~$]|\w:)/.test(path) || !folder ? path : `${folder}/${path}`;
  const parts: string[] = [];
  for (const part of whole.split(/[\\/]/)) {
    if (part === '..' && parts.length) parts.pop();
    else if (part !== '.' && (part || !parts.length)) parts.push(part);
  }
  return parts.join('/');
}

/** The statements of a command or script that do something. A here-document's text is left out. */
export function statementsOf(command: string, start?: string): Statement[] {
  const script = command
    .slice(0, MOST_READ)
    .replace(HERE_DOCUMENT, `<<$1 ${GAP}$2`)
    .replace(/\\\r?\n/g, ' ')
    .replace(/^\s*#.*/gm, '');
  const statements: Statement[] = [];
  let folder = start && resolvePath(start);
  for (const part of script.match(STATEMENT) ?? []) {
    const whole = part
      .replace(/\s+/g, ' ')
      .trim()
      .replace(/^(?:do|then) /, '');
    const text = whole.replace(FILTERS, '');
    const target = /^(?:cd|Set-Location) (.+)/.exec(text)?.[1];
    if (target) folder = resolvePath(unquoted(target), folder);
    if (target || SCAFFOLD.test(text)) continue;
    const bare = text
      .replace(/"[^"]*"|'[^']*'/g, '""')
      .replace(/^\(?(?:\w+=\S* |timeout \d+ |time )*/, '');
    statements.push({
      text,
      bare,
      folder,
      masked: / \|\|? /.test(whole) && !script.includes('pipefail'),
    });
  }
  return statements;
}

export const onlyLooks = ({ bare }: Statement): boolean => LOOKS.test(bare) && !WRITES.test(bare);

/** A change to files, made once: nothing to run again. */
export const writesFiles = ({ bare }: Statement): boolean => WRITES.test(bare);

export const undoesWork = ({ bare }: Statement): boolean => UNDOES.test(bare);

/** The program and its subcommand: equal for two tries at the same thing. */
export const purposeOf = ({ bare }: Statement): string =>
  /^\S+(?: (?:run|exec|-m|pr|issue)(?= ))?(?: [a-z][\w:.-]*(?= |$))?/.exec(bare)?.[0] ?? bare;

/** The files and folders that it removes or moves away. */
export function pathsRemoved({ text, folder }: Statement): string[] {
  const [, verb, rest = ''] = /^(?:git )?(rm|mv) (?!.*--cached)(.+)/.exec(text) ?? [];
  const words = (rest.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).filter((word) => !word.startsWith('-'));
  return words
    .slice(0, verb === 'mv' ? -1 : undefined)
    .map((word) => resolvePath(unquoted(word), folder));
}

/** Without a leading `cd` into the folder that the brief names anyway. */
export function fromFolder(command: string, folder: string | undefined): string {
  const [change = '', target] =
    /^cd ["']?([^"'&;\n]{1,500}?)\/?["']? ?(?:&&|;)\s*/.exec(command) ?? [];
  return target && target === folder ? command.slice(change.length) : command;
}
