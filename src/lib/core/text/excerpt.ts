import { shorten } from './shorten';
import { printable } from './markdown';
import { estimateTokens } from './tokens';

/** Marks each place where text was taken out. */
export const GAP = '[…]';

const RULE =
  /\b(?:don['’]?t|do not|never|always|must|mustn['’]t|shouldn['’]t|should not|only|avoid|make sure|ensure|no need|instead|without|stop|keep|remember|important|prefer|not allowed|from now on)\b|^\W{0,4}no [a-z]|지 ?마|지 ?말|말고|반드시|절대|금지|항상|꼭 |없이|유지|안 ?[돼됩]|해야|ないで|必ず|禁止|絶対|不要|しない|[别別]|必[须須]|不能|只能/i;
const SENTENCE = /(?<=\D[.!?] |[。！？\n])/;
/** Escapes, JSON and stack frames: pasted output says "must" and "cannot" too. */
const PASTED = /\\n|":|^\s*at |Error:/;
const LONGEST_RULE = 500;
/** Of a pasted log or file, only the two ends can be the person's words. */
const MOST_READ = 24_000;

/** The start of a text within a number of tokens, ending at a word where one is near. */
function start(text: string, tokens: number): string {
  let kept = text.slice(0, tokens * 4);
  for (let cost = estimateTokens(kept); cost > tokens; cost = estimateTokens(kept)) {
    kept = kept.slice(0, Math.floor((kept.length * tokens) / cost));
  }
  if (kept.length === text.length) return text;
  const word = kept.search(/\s\S{0,24}$/);
  return shorten(text, (word > kept.length / 2 ? word : kept.length) + 1).slice(0, -1);
}

/** A text on one line within a number of tokens. */
export function clip(text: string, tokens: number): string {
  const line = printable(text.trim().slice(0, tokens * 20))
    .replace(/\s+/g, ' ')
    .trim();
  const kept = start(line, tokens);
  return kept === line && text.trim().length <= tokens * 20 ? line : `${kept} ${GAP}`;
}

/** What an excerpt favours. Without it, the start and a little of the end. */
export type Keep = 'rules' | 'start' | 'end';

const SHARE_OF_START = { rules: 0.7, start: 1, end: 0.3 };

interface Sentence {
  text: string;
  rule: boolean;
}

function sentencesOf(text: string): Sentence[] {
  const ends =
    text.length > MOST_READ
      ? `${text.slice(0, MOST_READ * 0.75)}\n${GAP}\n${text.slice(-MOST_READ * 0.25)}`
      : text;
  let fenced = false;
  return ends.split(SENTENCE).map((sentence) => {
    if (/^\s*```/.test(sentence)) fenced = !fenced;
    return {
      text: sentence,
      rule:
        !fenced && sentence.length < LONGEST_RULE && RULE.test(sentence) && !PASTED.test(sentence),
    };
  });
}

/** How many tokens of a message lay down rules: "never…", "only…", "…하지 마". */
export function ruleTokens(text: string): number {
  if (!RULE.test(text.slice(0, MOST_READ)) && text.length <= MOST_READ) return 0;
  return sentencesOf(text).reduce(
    (sum, one) => sum + (one.rule ? estimateTokens(one.text) + 3 : 0),
    0,
  );
}

/**
 * A text within about a number of tokens: its start and end, by whole sentences where it can.
 * With `rules`, sentences that lay down a rule come first, and none is ever cut in half.
 */
export function excerpt(raw: string, tokens: number, keep?: Keep): string {
  const text = raw.trim();
  if (text.length <= tokens * 4 && estimateTokens(text) <= tokens) return text;
  const sentences = sentencesOf(text);
  const kept = new Map<Sentence, string>();
  let left = tokens;
  const take = (sentence: Sentence, room: number): boolean => {
    if (kept.has(sentence)) return true;
    const cost = sentence.text.length > room * 4 ? Infinity : estimateTokens(sentence.text);
    if (cost > room) return false;
    kept.set(sentence, sentence.text);
    left -= cost;
    return true;
  };

  const opening = Math.min(tokens / 2, 30);
  if (keep === 'rules') {
    for (const one of sentences) if (one.rule && take(one, left - opening)) left -= 3;
  }
  const forStart = left * SHARE_OF_START[keep ?? 'rules'];
  const reserved = left - forStart;
  const stopped = sentences.find((sentence) => !take(sentence, left - reserved));
  const room = Math.floor(left - reserved);
  const isRule = keep === 'rules' && stopped?.rule;
  if (stopped && !(isRule && take(stopped, left)) && (!kept.size || (room > 12 && !isRule))) {
    kept.set(stopped, `${start(stopped.text, room)} ${GAP} `);
    left = reserved;
  }
  if (keep !== 'start') sentences.findLast((sentence) => !take(sentence, left));
  sentences.find((sentence) => !take(sentence, left));

  let result = '';
  for (const sentence of sentences) {
    const piece = kept.get(sentence);
    if (piece !== undefined) result += piece;
    else if (sentence.text.trim() && !result.trimEnd().endsWith(GAP)) {
      result += GAP + (result.endsWith('\n') ? '\n' : ' ');
    }
  }
  return result.trim();
}
