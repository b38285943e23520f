/** Picks out of an agent's reply what it reports, what it turns to next, and what it leaves open. */

import {
  asSentence,
  capitalized,
  fitted,
  proseLines,
  sentencesOf,
  withoutLooseEnd,
  wordCount,
  type Line,
} from './sentences';

export interface ReplyWords {
  /** "Negative refunds are now refused." */
  outcome?: string;
  /** "Add the ledger test", from "Now let me add the ledger test:". */
  intent?: string;
  /** "The migration has not been run." */
  left?: string[];
}

/** A reply reports at its start and hands over at its end, so only these parts are read. */
const READ_LENGTH = 2000;
const OUTCOME_LINES = 14;
const OUTCOME_LENGTH = 200;
/** An outcome shorter than this takes the next sentence along. */
const TERSE = 48;
const INTENT_LENGTH = 90;
const MOST_LEFT = 4;

const PLEASANTRY =
  /^(?:(?:perfect|great|excellent|good|nice|awesome|wonderful|(?:all )?done|ok(?:ay)?|alright|sure|understood|agreed|got it|i see(?: it| the \w+)?(?: now)?|found (?:it|the \w+)|ah+a?|oh|hmm+|wait|interesting|right|absolutely|of course|thanks?(?: you)?|(?:i'm )?sorry|my (?:bad|apologies|mistake)|i apologi[sz]e|(?:good|great|nice) (?:catch|point|question|idea|call|news)|you(?:['’]re| are) (?:absolutely |completely |totally )?(?:right|correct)|完了(?:しました|です)|了解(?:しました|です)?|承知しました)(?:[.!,:。！]+ ?| [-—–] |$))+/i;
/** Sentences that only announce the report, or say that the agent has understood. */
const PREAMBLE =
  /^(?:here(?:['’]s| is| are)\b|(?:now )?i (?:now )?(?:have (?:a|all|the|enough|every)|(?:can )?see|understand)\b|let me know|(?:in )?summary\b.{0,16}$|(?:the )?(?:key )?changes(?: made)?:?$|what (?:i |was )?(?:changed|did|done)\W*$|(?:everything|all \w+) (?:is |are )?(?:working|works|complete|done)\W*$|まとめ$)/i;
/** Thinking aloud, advice, and remarks that lean on a sentence that is not quoted with them. */
const STRAY =
  /^(?:(?:oh,? |but |hmm+,? )?wait\b|(?:this|that|these|it) (?:will|should|would|ensures?|means|way|shows?|gives|is way|makes sense)\b|(?:now |then |just )?(?:re-?)?(?:run|try|retry|test|compare) (?:it|this|that|them|the|with|again)\b|i(?: bet|['’]m an idiot)|(?:good|great|useful) context|(?:all )?looks (?:good|clean|right)\W*$|all (?:set|good|green|clean)\.$|so,? to answer|based on (?:the|my) \w+(?: \w+)?\W*$|your instinct|and i |that['’]s a good|ready (?:for|to|when))/i;
/** "cart.ts — prices the cart": one line of a list of files, which does not speak for the rest. */
const FILE_NOTE = /^\S+\.\w{1,6}(?::[\d-]+)?(?: \([^)]*\))?(?: [-—–] |: |$)/;
const WORK_DONE =
  /^(?:(?:i|we)(?:['’]ve| have)? (?:\w+ly |also |now )?)?(?:(?:add|fix|implement|creat|updat|remov|delet|renam|mov|replac|refactor|port|migrat|convert|chang|extract|simplifi|resolv|restor|revert|switch|wir|merg|releas|deploy|document|address|introduc|dropp|upgrad|bump|configur|install|enabl|disabl|improv|reduc|consolidat)ed|built|rewrote|wrote|made|split|set up)\b|\b(?:now (?:has|have|uses?|supports?|shows?|works?|\w+s)|(?:is|are) (?:now|fixed|implemented|gone|done|complete)|(?:has|have) been \w+ed|works now)\b|^now (?:the )?\S+(?: \S+){0,2} (?:has|have|is|are|uses?)\b|しました|했습니다/i;
const CAUSE =
  /^found the \w+:|^(?:critical|high|medium|P[0-2]):|\broot cause(?: is| was|:)|^the (?:real |actual )?(?:problem|issue|bug|cause|culprit) (?:is|was)\b|\b(?:was|is) caused by\b|\b[1-9]\d* (?:critical|blockers?|blocking)\b|\b(?:real )?bug found\b|\bfound (?:a|an|\d+|two|three|four) (?:\w+ )?(?:bugs?|issues?|problems?|regressions?)\b/i;

/** Whether some words of the agent's tell of a change that it made. */
export const reportsWork = (words: string): boolean => WORK_DONE.test(words);

/** A list of values or files, which is detail and no headline. */
export const listsDetails = (words: string): boolean => /: .*(?:; |: | - )/.test(words);

/** Whether a sentence tells of a fault that the agent found, or of its cause. */
export const namesCause = (sentence: string): boolean => CAUSE.test(sentence);

const FOUND = /^(?:I )?found the (?:root )?(problem|issue|bug|cause|culprit)[.!]/i;
/** Openings that add nothing to the report after them. */
const WIND_UP =
  /^(?:I(?:['’]ve| have)? successfully|The changes(?: are| were)?:|Based on [^,]{1,60}, here (?:is|are)) /;
const SUMMARY_HEADING = /^(?:\w+ )?summary\b[:\s-]*/i;

const LEAD = String.raw`(?:(?:now|next|first|then|finally|so|but|and|actually|also|meanwhile),? ){0,2}`;
const ANNOUNCES = new RegExp(
  String.raw`^${LEAD}(?:let me|let['’]s|(?:i|we)(?:['’]ll| will| need to| should|['’]m (?:also |now )?going to)|i(?:['’]m| am)(?= (?:\w+ )?\w+ing\b)) (?:(?:also|now|just|first|quickly|try to|help you|go ahead and|(?:start|begin) by) )*`,
  'i',
);
const TURNS_TO =
  /^(?:now|next)[,:]? (?:for |on to )?(?!(?:i|we|it|you)\b|.*\b(?:is|are|has|have|works?|pass(?:es)?|will|should)\b)/i;
/** "Fixing the header:", and the polite future of Japanese and Korean. */
const UNDER_WAY =
  /^[A-Z][a-z]+(?<!th|Str|Warn|Miss|Exist|Remain)ing\b.*:$|(?<!てい|あり|なり|でき)ます[。:：]?$|겠습니다\.?$/;
const REASON =
  /,? (?:so(?: that)?|because|since|then|and then|before|while|to (?:see|make sure|understand|ensure|verify|confirm|check))\b|[;:] | [—–] /;

const asks = (sentence: string): boolean => /[?？]$/.test(sentence);

const isIntent = (sentence: string): boolean =>
  ANNOUNCES.test(sentence) || TURNS_TO.test(sentence) || UNDER_WAY.test(sentence);

function intentIn(sentences: string[]): string | undefined {
  const sentence = sentences.find((one) => isIntent(one) && !/summar|let me know/i.test(one));
  if (!sentence) return undefined;
  const whole = sentence
    .replace(ANNOUNCES, '')
    .replace(TURNS_TO, '')
    .replace(/[.:：。!]$/, '');
  const [aim = ''] = whole.split(REASON, 1);
  const words = wordCount(aim) >= 3 && aim !== whole ? withoutLooseEnd(aim) : whole;
  return wordCount(words) >= 2 ? capitalized(fitted(words, INTENT_LENGTH)) : undefined;
}

const sentencesIn = ({ text }: Line): string[] =>
  sentencesOf(text).flatMap(
    (sentence) =>
      sentence.replace(PLEASANTRY, (found) =>
        sentence.startsWith('and ', found.length) ? found : '',
      ) || [],
  );

function itemsAfter(lines: Line[], index: number): string[] {
  const items: string[] = [];
  for (let at = index + 1; lines[at]?.kind === 'item'; at++)
    items.push((sentencesOf(lines[at]?.text ?? '')[0] ?? '').replace(/[.:。]$/, ''));
  return items;
}

/** The statements of a reply in order. One that opens a list takes the list's items along. */
function* statements(lines: Line[], withFiles: boolean): Generator<string> {
  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    if (line.kind === 'heading') {
      const title = SUMMARY_HEADING.test(line.text) && line.text.replace(SUMMARY_HEADING, '');
      if (title && wordCount(title) >= 3 && !/^of /i.test(title)) yield title;
      continue;
    }
    for (const sentence of sentencesIn(line)) {
      if (
        asks(sentence) ||
        sentence.startsWith('*') ||
        isIntent(sentence) ||
        PREAMBLE.test(sentence)
      )
        continue;
      if (line.kind === 'item' && FILE_NOTE.test(sentence) && !withFiles) {
        // The items after it are more files, or details of one.
        index += itemsAfter(lines, index).length;
        break;
      }
      const items = /[:：]$/.test(sentence) ? itemsAfter(lines, index) : [];
      index += items.length;
      const next = lines[index + 1]?.text ?? '';
      if (STRAY.test(sentence)) continue;
      const isLeadIn =
        sentence.length < TERSE || /\b(?:covers|includes|following|like):$/.test(sentence);
      if (items.length && isLeadIn) yield `${sentence} ${items.join('; ')}`;
      // "The branch is at:" is nothing without the address on the next line.
      else if (/\b(?:at|to|in|is|are|as):$/.test(sentence) && !items.length)
        yield `${sentence} ${next}`;
      // "The final structure:" only announces a table or a code block.
      else if (/:$/.test(sentence) && sentence.length < TERSE && !reportsWork(sentence)) continue;
      else if (/\b(?:with|like|says|shows|especially):$/.test(sentence)) continue;
      else if (wordCount(sentence) >= 2 || /^\p{L}+ed\.$/u.test(sentence)) yield sentence;
    }
  }
}

/** The first statement, and the next ones while that is terse. */
function openingOf(found: Iterable<string>): string {
  let opening = '';
  for (const statement of found) {
    const longer = `${opening} ${asSentence(capitalized(statement.replace(WIND_UP, '')))}`.trim();
    if (opening && (longer.length > OUTCOME_LENGTH || wordCount(statement) < 3)) break;
    opening = longer;
    if (opening.length >= TERSE) break;
  }
  return opening;
}

function outcomeIn(lines: Line[]): string | undefined {
  const summary = lines.findIndex(
    ({ kind, text }) => kind === 'heading' && SUMMARY_HEADING.test(text),
  );
  // What stands just before a summary is small talk, such as "It builds now", and only second best.
  const readings: [Line[], boolean][] = [
    [summary > 0 && summary < 4 ? lines.slice(summary) : [], false],
    [lines, false],
    [lines.some(({ kind }) => kind === 'item') ? lines : [], true],
  ];
  let outcome = '';
  for (const [part, withFiles] of readings) outcome ||= openingOf(statements(part, withFiles));
  const finding = FOUND.exec(lines[0]?.text ?? '')?.[1];
  const lead = finding && !namesCause(outcome) ? `Found the ${finding}: ` : '';
  return outcome ? fitted(lead + outcome, OUTCOME_LENGTH) : undefined;
}

const LEFT_TITLE =
  /^(?:[▶►→] ?)?(?:(?:suggested |recommended )?next steps?|next up|up next|remaining(?: \w+){0,2}|still (?:open|to do|pending|outstanding)|open (?:items|questions|issues)|outstanding|follow-?ups?|known (?:issues|limitations)|not (?:done|addressed|fixed|included|verified)|left (?:to do|for \w+)|what['’]s (?:left|next)|blockers?|to-?do|残りの?\S{0,4}|次のステップ)(?: \([^)]*\))?(?:[:：] ?|$)/i;
const SAYS_LEFT =
  /\b(?:(?:not|never)(?: yet)?(?: been)? (?:committed|pushed|merged|tested|verified|implemented|deployed|run)\b|(?<!\bno )uncommitted|nothing (?:is |was |has been )?(?:committed|pushed)|say the word|still (?:fail|need|open|pending|missing|broken|blocked|to do)|remains? (?:open|to be|unresolved|blocked)|i (?:could|have|did)(?: not|n['’]t) (?:yet )?(?:run|test|verif|commit|push|fix|reproduce|merge)|you(?:['’]ll| will| still) need to)|次のステップは|残タスク|未(?:コミット|対応|実装)|(?:コミット|プッシュ)されていな/i;
const MAY_LEAVE =
  /next|remain|still|open |outstanding|follow|known|n['’]t|not |never|nothing|left|blocker|to-?do|uncommitted|need to|say the word|残|次の|未|されていな/i;

const MUSING = /^let me \w+ [-—–] /i;

function leftIn(lines: Line[]): string[] | undefined {
  const left = new Set<string>();
  lines.forEach((line, index) => {
    if (!LEFT_TITLE.test(line.text)) {
      for (const one of sentencesIn(line))
        if (SAYS_LEFT.test(one) && !asks(one)) left.add(one.replace(MUSING, ''));
      return;
    }
    const [rest] = sentencesOf(line.text.replace(LEFT_TITLE, ''));
    const next = lines[index + 1];
    const paragraph = next?.kind === 'prose' && !/[:：]$/.test(next.text) ? next.text : '';
    const first = rest ?? sentencesOf(paragraph)[0];
    for (const item of first ? [first] : itemsAfter(lines, index))
      if (!/^(?:none|nothing|no )/i.test(item)) left.add(item);
  });
  const items = [...left].slice(0, MOST_LEFT);
  return items.length
    ? items.map((item) => capitalized(fitted(item.replace(/[:：]$/, ''), OUTCOME_LENGTH)))
    : undefined;
}

/** The last lines of a long text, reopening the code block that they start in. */
function endOf(text: string): string {
  const start = text.indexOf('\n', text.length - READ_LENGTH) + 1 || text.length;
  const end = text.slice(start);
  return end.split('```').length % 2 ? end : `\`\`\`\n${end}`;
}

export function wordsOfReply(reply: string): ReplyWords {
  // A block quote holds someone else's words, such as a reviewer's.
  const text = reply.includes('\n>') ? reply.replace(/^> .*/gm, '') : reply;
  const isLong = text.length > READ_LENGTH;
  const lines = proseLines(text.slice(0, READ_LENGTH), isLong ? OUTCOME_LINES : Infinity);
  const end = isLong ? endOf(text) : text;
  const opening = lines.slice(0, 3).filter(({ kind }) => kind === 'prose');
  return {
    outcome: outcomeIn(lines.slice(0, OUTCOME_LINES)),
    intent: intentIn(opening.flatMap(sentencesIn)),
    left: MAY_LEAVE.test(end) ? leftIn(isLong ? proseLines(end) : lines) : undefined,
  };
}
