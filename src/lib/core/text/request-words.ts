/** Picks the user's request out of a message that may also hold paths, output or a whole brief. */

import { capitalized, fitted, proseLines, withShortNames, wordCount } from './sentences';
import { oneLine } from './shorten';
import { filledIn } from './template';

const READ_LENGTH = 3000;
const REQUEST_LENGTH = 240;
const NAME_LENGTH = 100;

/** Lines that a terminal, a stack trace, a diff or a data file wrote. */
const PASTED =
  /^\s*(?:[➜❯$│┃╭╰⎿●⠇✗{}]|\[(?!Image )[\w :.-]{1,40}\] (?=\S)|\+ ?\d|at \S+.*:\d|File "|Traceback|\w*(?:Error|Exception)\b.{0,20}:|error(?:\[\w+\])?:|npm (?:ERR|error|warn)|(?:INFO|DEBUG|WARN(?:ING)?|ERROR): {2}|\d{4}-\d\d-\d\d[T ]\d|\S+:\d+(?::\d+)?(?::|$)|\S+[#$] |PS \w:|~?\/\S+ \(\S+\)$|"[\w-]+":)|^(?: {4}|\t)\S/;
const ONLY_A_PATH = /^\s*(?:(['"])[^'"]*[\\/][^'"]*\1|\S*[\\/]\S*[\\/]\S*)\s*$/;

/** Whether a line of a message came from a program, and not from the person. */
export const looksPasted = (line: string): boolean => PASTED.test(line) || ONLY_A_PATH.test(line);

/** A lone value right under a pasted command is what it printed, such as `null`, `0` or `[]`. */
const isPrintedValue = (line: string, above = ''): boolean =>
  /^\s*(?:[➜❯$] |\S+[#$] |PS \w:)/.test(above) &&
  /^(?:null|nil|None|undefined|true|false|-?[\d.]+|\[\]|"[^"]*")\s*$/.test(line);

/** Headings, quotes, rules, bold type and links, of which a label keeps only the words. */
const MARKUP = /^ {0,3}(?:#+ |> |---+$)|(?<![/*])\*\*(?![/*])|\[([^[\]\n]{1,300})\]\([^()\s]+\)/gm;

const ASSENT =
  /^(?:(?:y|yes|yeah|yep|yup|no|nope|ok|okay|k|sure|please|pls|thanks|good|great|cool|nice|lgtm|go|ahead|on|do|it|that|both|all|and|continue|proceed|resume|next|again|try|retry|keep|going|sounds|let'?s|option|[a-e]|\d{1,2}|はい|うん|お願いします|おねがい|続けて|進めて|네|응|예|좋아|계속|진행|好|好的|是|继续)(?:[\s,.!。、！]+|$)){1,5}$/i;
const SLASH_COMMAND = /^\/[\w:.-]*(?:\s+[-–—:]?\s*|$)/;
/** A long list of files to read first, with the real request after it. */
const READING_LIST = /^read (?:(?!\. ).){70,200}\. (?=.{40})/i;
const FILLER =
  /^(?:(?:ok(?:ay)?|alright|so+|now|please|great|cool|nice|thanks|yes|yeah|well|hm+|btw|also|actually|hey|hi|(?:can|could|would) you|i (?:want|need|would like) you to)[,.!]? )+(?=\S)/i;

/** An answer that says nothing without what came before it. */
export const isBare = (gist: string): boolean => gist.length <= 40 && ASSENT.test(gist);

export const isSlashCommand = (gist: string): boolean => SLASH_COMMAND.test(gist);

const COMPLAINT =
  /\bstill (?:\w+ )?(?:same|looks?|broken|fail|wrong|not|no\b|doesn|don|isn|can|see|get|crash|happen|show)|\bsame (?:error|problem|issue|result)|\b(?:does|did|is)(?: not|n['’]?t) (?:work|help|fix)|\bnot (?:working|fixed)|\bw\.?t\.?f\b/i;

/** Whether the user says that something does not work, or still does not. */
export const isComplaint = (request: string): boolean => COMPLAINT.test(request);

/** A brief opens with a fixed title. The last quote of its first section is the goal or the answer. */
function taskOfBrief(brief: string): string | undefined {
  const [, task = ''] = brief.split(/^## .*\n/m, 2);
  const words = task.match(/(?:^>.*\n?)+/gm)?.at(-1);
  return (
    words &&
    proseLines(words)
      .map(({ text }) => text)
      .join(' ')
  );
}

/** The request on one line. Empty where the message holds no words of the user's own. */
export function requestIn(message: string, isBrief = false): string {
  if (isBrief && message.startsWith('# '))
    return fitted(taskOfBrief(message.slice(0, 4 * READ_LENGTH)) ?? '', REQUEST_LENGTH);
  const filled = filledIn(message);
  if (filled) return requestIn(filled.words) || requestIn(filled.purpose);
  // Someone who pastes a long output asks before it or after it.
  const ends =
    message.length > 2 * READ_LENGTH
      ? message.slice(0, READ_LENGTH) + message.slice(-READ_LENGTH).replace(/^.*/, '')
      : message;
  const own = ends
    .replace(/^\s*```[^]*?(?:^\s*```|$(?![^]))/gm, '')
    .split('\n')
    .filter((line, at, lines) => !looksPasted(line) && !isPrintedValue(line, lines[at - 1]));
  const words = oneLine(own.join('\n').replace(MARKUP, '$1'), 3 * REQUEST_LENGTH);
  return fitted(withShortNames(words), REQUEST_LENGTH);
}

const withoutOpening = (request: string): string =>
  request.replace(SLASH_COMMAND, '').replace(FILLER, '').replace(READING_LIST, '');

/** Whether a request asks for something of its own, as "commit" does and "continue" does not. */
export function saysWhatToDo(request: string): boolean {
  const words = withoutOpening(request);
  return /\p{L}/u.test(words) && !isBare(words);
}

/** A request as the name of a session or chapter. Undefined if it says too little to be one. */
export function nameFromRequest(request: string, length = NAME_LENGTH): string | undefined {
  const words = withoutOpening(request);
  if (isBare(words) || wordCount(words) < 2) return undefined;
  return capitalized(fitted(words, length)).replace(/(?<!\.)\.$/, '');
}
