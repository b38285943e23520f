import { type Finding, HIDDEN } from './rule';
import { assignments } from './rules/assignments';
import { cards } from './rules/cards';
import { commands } from './rules/commands';
import { keyBlocks, PUBLIC } from './rules/key-blocks';
import { nearby } from './rules/nearby';
import { phrases } from './rules/phrases';
import { prose } from './rules/prose';
import { judgeRun, RANDOM, runEnd } from './rules/random';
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

function search(text: string, layer: number): Finding[] {
  const found: Finding[] = [];
  const runs: number[] = [];
  (scanner ??= new Scanner(RULES)).scan(text, found, runs);
  if (runs.length === 0 && found.length === 0) return found;
  // The first finding of a value names its placeholder, so `github-token` must sort before `token`.
  found.sort((a, b) => a.start - b.start || +VAGUE.has(a.kind) - +VAGUE.has(b.kind));

  // Randomness is the last resort, for runs that no rule has claimed or declared public.
  const ruled = found.length;
  let next = 0;
  let claimedUpTo = 0;
  for (const start of runs) {
    const end = runEnd(text, start);
    for (; next < ruled && (found[next] as Finding).start < end; next++) {
      claimedUpTo = Math.max(claimedUpTo, (found[next] as Finding).end);
    }
    if (claimedUpTo > start) continue;
    const finding = judgeRun(text, start, end, () => judgeEncoded(text, start, end, layer));
    if (finding) found.push(finding);
  }
  return ruled === 0 ? found : found.filter(({ kind }) => kind !== PUBLIC);
}

function toSource(finding: Finding, view: View, offset = 0): void {
  finding.value ??= view.text.slice(finding.start, finding.end);
  view.toSource(finding);
  finding.start += offset;
  finding.end += offset;
}

/** The secrets in a text whose placeholders are blanked. Findings may overlap. */
export function findSecrets(source: string): Finding[] {
  const view = unescaped(source);
  const text = view?.text ?? source;
  let found = search(text, 0);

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
