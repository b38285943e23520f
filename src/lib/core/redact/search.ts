import { isSecretHere } from './context/judge';
import { lookOfWord, mixedWords, UNDECIDED } from './context/mixed-words';
import { judgeRun, RANDOM, runEnd } from './context/runs';
import { Surroundings } from './context/surroundings';
import { type Finding, HIDDEN, type Span } from './rule';
import { assignments } from './rules/assignments';
import { cards } from './rules/cards';
import { commands } from './rules/commands';
import { keyBlocks, PUBLIC } from './rules/key-blocks';
import { nearby } from './rules/nearby';
import { phrases } from './rules/phrases';
import { prose } from './rules/prose';
import { tables } from './rules/tables';
import { tokens } from './rules/tokens';
import { Scanner } from './scanner';
import { decodedText, percentDecoded, unescaped, type View } from './view';

export const RULES = [
  ...tokens,
  ...keyBlocks,
  cards,
  assignments,
  ...nearby,
  ...phrases,
  ...commands,
  ...prose,
  ...tables,
  mixedWords,
];
const MAX_LAYERS = 2;
const VAGUE = new Set(['api-key', 'token', 'secret', 'password']);

let scanner: Scanner | undefined;

/** Decodes a run of base64 and, if that gives text, looks for secrets in it. */
function judgeEncoded(
  text: string,
  start: number,
  end: number,
  layer: number,
): Finding | undefined {
  const decoded = layer < MAX_LAYERS ? decodedText(text.slice(start, end)) : undefined;
  if (decoded === undefined) return undefined;
  const inside = search(decoded, layer + 1);
  const parts = inside.map((finding) => decoded.slice(finding.start, finding.end));
  return inside[0] && { start, end, kind: inside[0].kind, parts };
}

/** Adds what `judge` makes of each candidate that no finding touches. Both lists are in order. */
function addUnclaimed(
  found: Finding[],
  candidates: Span[],
  judge: (candidate: Span) => Finding | undefined,
): void {
  const earlier = found.length;
  let next = 0;
  let claimedUpTo = 0;
  for (const candidate of candidates) {
    for (; next < earlier && (found[next] as Finding).start < candidate.end; next++)
      claimedUpTo = Math.max(claimedUpTo, (found[next] as Finding).end);
    const finding = claimedUpTo > candidate.start ? undefined : judge(candidate);
    if (finding) found.push(finding);
  }
  if (found.length > earlier) found.sort(inOrder);
}

/** The first finding of a value names its placeholder, so `github-token` must sort before `token`. */
const inOrder = (a: Finding, b: Finding): number =>
  a.start - b.start || +VAGUE.has(a.kind) - +VAGUE.has(b.kind);

function judgeWord(surroundings: Surroundings, word: Span): Finding | undefined {
  const look = lookOfWord(surroundings.text, word);
  if (!look || !isSecretHere(surroundings, { ...word, look })) return undefined;
  return { ...word, kind: look === 'random' ? RANDOM : 'password' };
}

/** The rules come first. What they leave is judged by its look and its surroundings. */
function search(text: string, layer: number, lead = ''): Finding[] {
  const scanned: Finding[] = [];
  const starts: number[] = [];
  (scanner ??= new Scanner(RULES)).scan(text, scanned, starts);
  if (starts.length === 0 && scanned.length === 0) return scanned;
  const found = scanned.filter(({ kind }) => kind !== UNDECIDED).sort(inOrder);
  const runs = starts.map((start) => ({ start, end: runEnd(text, start) }));
  const surroundings = new Surroundings(text, lead);
  addUnclaimed(found, runs, (run) =>
    judgeRun(surroundings, run, () => judgeEncoded(text, run.start, run.end, layer)),
  );
  const words = scanned.filter(({ kind }) => kind === UNDECIDED);
  addUnclaimed(found, words, (word) => judgeWord(surroundings, word));
  return found.filter(({ kind }) => kind !== PUBLIC);
}

function toSource(finding: Finding, view: View, offset = 0): void {
  finding.value ??= view.text.slice(finding.start, finding.end);
  view.toSource(finding);
  finding.start += offset;
  finding.end += offset;
}

/** The secrets in a text whose placeholders are blanked. Findings may overlap. `lead` is what the
 * text answers or stands under, such as the command that printed it. */
export function findSecrets(source: string, lead?: string): Finding[] {
  const view = unescaped(source);
  const text = view?.text ?? source;
  let found = search(text, 0, lead);

  // Read both ways: `%20` is a space in an encoded link, but part of the password in a plain one.
  const words = percentDecoded(text);
  if (words.length > 0) {
    const percentEscape = (index: number): boolean => text[index - 1] === '%';
    found = found.filter(({ kind, start }) => kind !== RANDOM || !percentEscape(start));
  }
  for (const word of words) {
    for (const finding of search(word.view.text, 0)) {
      toSource(finding, word.view, word.offset);
      found.push(finding);
    }
  }
  if (view) for (const finding of found) toSource(finding, view);
  return found.filter(
    ({ start, end }) => end > start && !source.slice(start, end).includes(HIDDEN),
  );
}

/** Builds the scanner's tables, so that an idle worker pays for them and the first import does not. */
export function prepareRules(): void {
  search('', 0);
}
