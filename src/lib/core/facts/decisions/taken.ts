import type { QuestionSummary } from '../../model/shared';
import { markerIndex } from './lists';

const YES =
  /^(?:(?:y|yes|yeah|yep|yup|ya|sure|ok|okay|k|please do|go(?=$|[.,!])|go (?:ahead|on|for it)|do it|do that|do so|proceed|continue|approved?|sounds good|looks good|lgtm|let'?s (?:do|go)|absolutely|definitely)(?![\p{L}\p{N}])|(?:네|예|응|어|ㅇㅇ|ㅇㅋ)(?!\p{L})|좋아|그래(?!서|도|프)|진행|はい|うん|ええ|お願い|おねがい|進めて|好的?(?!\p{L})|是的?(?!\p{L})|可以|继续|繼續)/u;
const NO =
  /^(?:(?:n|no|nope|nah|not (?:now|yet)|don'?t|do not|skip|reject)(?![\p{L}\p{N}])|아니|아뇨|하지 ?마|いいえ|いや|やめ|不用|不要|不了|否)/u;
const YES_LABEL = /^(?:yes|approve|예|はい|是)$/;

const MARKER = String.raw`(?:\d{1,2}|[a-h])`;
const MARKERS = String.raw`${MARKER}(?:(?: ?[,+&/、と和] ?|,? and | )#?${MARKER}){0,8}`;
/** A marker counts where it stands alone, or after a word that says it is one: not in "3 tests fail". */
const BY_MARKER = [
  String.raw`(?:\boptions? |\bapproach |\bnumber |#|옵션 ?|方案|案|选项?|選)(${MARKERS})(?![a-z\d])`,
  String.raw`(?:^|\b(?:go with|do|take|pick|choose|use|try|yes,?|ok,?) )\(?(${MARKERS})(?=$|[.,:;)!](?!\d)| [-–—]| (?:please|pls|then|but|first|only|is (?:fine|good|best)|sounds)\b)`,
  String.raw`(?<![a-z\d])(${MARKERS}) ?(?:번|안|番|案|で|を|으?로)`,
].map((source) => new RegExp(source));
const ORDINALS = [
  /\b(?:the (?:first|former)(?=$|[.,!]| please)|first (?:one|option|approach))|^first$|첫 ?번째|最初の|前者|第一[个個种種]/,
  /\b(?:the second(?=$|[.,!]| please)|second (?:one|option|approach))|^second$|두 ?번째|[2二]つ目|第二[个個种種]/,
  /\b(?:the third(?=$|[.,!]| please)|third (?:one|option|approach))|^third$|세 ?번째|[3三]つ目|第三[个個种種]/,
];
const LAST = /\bthe (?:latter|last (?:one|option))\b|후자|後者|后者/;
const ALL =
  /^(?:(?:yes|ok),? )?(?:do )?(?:both|all)(?:$|[.,!]| of| please| three| four)|둘 다|両方|都要/;
const REFUSAL =
  /\b(?:not|no|don'?t|never|without|except|skip|instead of|rather than)\b[^,.;]{0,24}/g;
const COMMON = new Set(
  'the and for with this that these use just now first then you your them all keep add make'.split(
    ' ',
  ),
);

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[*`"]| ?\(recommended\)|…$/g, '')
    .replaceAll('’', "'")
    .trim();

const wordsOf = (text: string): string[] =>
  (text.match(/[\p{L}\p{N}]{3,}|[^\p{ASCII}\P{L}]{2}/gu) ?? []).filter((word) => !COMMON.has(word));

const indexesWhere = <T>(items: T[], holds: (item: T) => boolean): number[] =>
  items.flatMap((item, index) => (holds(item) ? [index] : []));

/** A tool's answer is the label itself, or several joined by commas. */
function byLabel(labels: string[], answer: string): number[] {
  const exact = labels.indexOf(answer);
  if (exact >= 0) return [exact];
  return indexesWhere(
    labels,
    (label) =>
      `, ${answer},`.includes(`, ${label},`) || (label.length > 30 && answer.startsWith(label)),
  );
}

function byPosition(labels: string[], answer: string): number[] {
  // A numbered list of the person's own, or a question about an option, takes none.
  if (/^1[.)] .+\s2[.)] |^(?:what|how|why|is|does|would)\b.*\?$/s.test(answer)) return [];
  if (ALL.test(answer)) return labels.map((_, index) => index);
  if (LAST.test(answer)) return [labels.length - 1];
  const markers = BY_MARKER.map((pattern) => pattern.exec(answer)?.[1]).find(Boolean);
  const named = markers
    ? (markers.match(/\d+|\b[a-h]\b/g) ?? []).map(markerIndex)
    : indexesWhere(ORDINALS, (ordinal) => ordinal.test(answer));
  return labels.flatMap((_, index) => (named.includes(index) ? [index] : []));
}

/** The options named in full, else the one whose words the answer uses. A question takes none. */
function byWords(labels: string[], answer: string): number[] {
  if (/[?？]$/.test(answer)) return [];
  const said = new Set(wordsOf(answer));
  const words = labels.map(wordsOf);
  const named = indexesWhere(labels, (label) => label.includes(' ') && answer.includes(label));
  if (named.length) return named;
  const matches = indexesWhere(words, (own) => {
    const distinct = own.filter((word) =>
      words.every((other) => other === own || !other.includes(word)),
    );
    const used = distinct.filter((word) => said.has(word)).length;
    // One word in common with a long answer is chance.
    const telling = used > 1 || (used === 1 && (said.size <= 6 || own.length === 1));
    return telling && used * 2 >= Math.min(distinct.length, said.size);
  });
  return matches.length === 1 ? matches : [];
}

/** Agrees without saying to what, so it means nothing without the question before it. */
export const isAssent = (text: string): boolean => YES.test(plain(text.slice(0, 40)));

/** The indexes of the options that an answer chose; none where it did not clearly choose. */
export function takenOptions({ text, options }: QuestionSummary, answer: string): number[] {
  const labels = options.map(plain);
  const said = plain(answer.slice(0, 1000));
  if (!said || !labels.length) return [];
  if (labels.length === 2 && YES_LABEL.test(labels[0] ?? '')) {
    const rest = said.replace(/^(?:ok|okay)[,. ]+(?=\S)/, '');
    if (NO.test(rest) || rest === labels[1]) return [1];
    // "ok" before a new question or objection only acknowledges.
    const acknowledges = rest !== said && /[?？]$|^(?:but|wait|so)\b/.test(rest);
    return YES.test(said) && !acknowledges ? [0] : [];
  }
  const wanted = said.replace(REFUSAL, '').trim();
  const found = [byLabel(labels, said), byPosition(labels, wanted), byWords(labels, wanted)];
  // "Yes" to "Shall I build option A?" takes the option that the question names.
  const agreed = YES.test(said) && !/\bor\b/i.test(text) ? byPosition(labels, plain(text)) : [];
  return found.find((indexes) => indexes.length) ?? agreed;
}
