/** Reads a brief that came back as the first message of a new session. */

import { GAP } from '../text/excerpt';
import { escapeRegExp } from '../text/pattern';
import { isRule } from './cues';
import { WORDING } from './wording';

export interface PastedBrief {
  /** The user's words that it quotes or that they wrote into it, oldest first. */
  words: string;
  /** The lines that they wrote into it themselves. */
  added: string[];
  /** All else that it reports, which matters where its own session is not in the library. */
  record: string;
}

const WORDINGS = Object.values(WORDING);

/** Coppice's own phrases, without their numbers, the longest first. */
const PHRASES = WORDINGS.flatMap(({ count, ...rest }) => [
  ...Object.values(rest),
  ...Object.values(count),
])
  .flatMap((phrase) => (typeof phrase === 'string' ? phrase : [phrase(1, 1), phrase(2, 2)]))
  .flatMap((phrase) => phrase.split(/\d+/).map((part) => part.trim()))
  .filter((phrase) => /\p{L}/u.test(phrase))
  .sort((a, b) => b.length - a.length);
const anyPhrase = (phrases: string[]): RegExp =>
  new RegExp(phrases.map(escapeRegExp).join('|'), 'g');
const OUR_PHRASE = anyPhrase(PHRASES);
const OUR_SENTENCE = anyPhrase(PHRASES.filter((phrase) => phrase.length > 20));
const LOG_TEXT = /“[^“”]*”|(`+)(?!`).*?(?<!`)\1(?!`)|\(coppice origin [^)]*\)/g;

const USER_LEADS = WORDINGS.flatMap((words) => [
  `${words.user}:`,
  `${words.user}, `,
  words.goal,
  words.goalFirst,
  words.answered,
  words.sessionGoal,
  words.openTopic,
]);

/** What is left of an unquoted line without Coppice's own sentences, if the user wrote in it. */
function ownPart(line: string): string {
  const rest = line.slice(0, 4000).replace(OUR_SENTENCE, '');
  if (!/\p{L}{2}/u.test(rest.replace(LOG_TEXT, '').replace(OUR_PHRASE, ''))) return '';
  return line
    .replace(OUR_SENTENCE, '')
    .replace(/\(coppice origin [^)]*\)/, '')
    .trim();
}

const squashed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/**
 * Coppice quotes all that comes from a log, so an unquoted line is either its own wording or the
 * user's. A quoted line of the user's is left out if `known`, their earlier messages, holds it.
 */
export function readPastedBrief(text: string, known: string): PastedBrief {
  const earlier = squashed(known);
  const isNew = (line: string): boolean =>
    line.split(GAP).some((part) => !earlier.includes(squashed(part)));
  // Earlier versions had other wording, which must not be taken for the user's.
  const isCurrent = WORDINGS.some(
    ({ user, intro }) => text.includes(`\n${user}:\n`) || text.includes(intro),
  );
  const parts = { history: [] as string[], task: [] as string[], record: [] as string[] };
  const added: string[] = [];
  let headings = 0;
  let [lead, rail, isInside] = ['', '', false];
  for (const line of text.split(/\r?\n/)) {
    const ticks = /^`{3,}/.exec(line)?.[0];
    if (ticks && (!rail || ticks === rail)) rail = rail ? '' : ticks;
    else if (rail || line.startsWith('>')) {
      const said = rail ? line : line.replace(/^> ?/, '');
      const isUsers = isCurrent ? USER_LEADS.some((one) => lead.startsWith(one)) : headings === 1;
      if (!isUsers) parts.record.push(said);
      else if (isNew(said)) parts[headings > 1 ? 'history' : 'task'].push(said);
    } else if (line.trim()) {
      isInside ||= line.startsWith('# ');
      if (line.startsWith('## ')) headings++;
      const own = ownPart(line);
      const isOldWording = isInside && !isCurrent && (!headings || !isRule(own));
      if (own && !isOldWording) {
        parts.task.push(own);
        added.push(own);
      } else if (headings > 1) parts.record.push(line.replace(OUR_SENTENCE, ''));
      if (line.includes('(coppice origin ')) isInside = false;
      lead = line;
    }
  }
  return {
    words: [...parts.history, ...parts.task].join('\n'),
    added,
    record: parts.record.join('\n').replace(/\(coppice origin [^)]*\)/g, ''),
  };
}
