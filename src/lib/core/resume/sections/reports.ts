import type { LinkedEvent } from '../../model/session';
import type { Judge } from '../condense';
import { announcesEdit, claimsEdit, claimsInability, subjectsOf } from '../cues';
import { lastReplyItem, type Replies } from '../replies';
import { excerptsOf } from '../excerpts';
import { changesProject } from '../runs';
import type { Item, Section } from '../fit';
import { ageOf, loadBodies, quoted, said, type Source } from '../source';
import { closingReplies, isSpoken, isWithinTask, type Conversation } from '../conversation';

const MOST_REPORTS = 6;
const TOKENS_AN_EXCHANGE = 100;
/** A subagent's report is told for at least this many more calls. */
const REPORT_LASTS = 3;
/** After this many more messages, what a summary calls pending is no longer news. */
const PENDING_LASTS = 3;

/** The edit that the agent announced last before `end`, if it then only looked at files. */
function unmadeEdit(history: LinkedEvent[], end: number): string | undefined {
  const last = history
    .slice(0, Math.max(end, 0))
    .findLast(
      ({ entry: { kind, meaning, gist } }) =>
        (kind === 'reply' && gist) ||
        (kind === 'call' && meaning !== 'read' && meaning !== 'search'),
    );
  return last?.entry.kind === 'reply' && announcesEdit(last.entry.gist)
    ? last.entry.gist
    : undefined;
}

/** A summary often tells the edit that it interrupted as made. */
function claimsOf(announced: string): Judge {
  const subjects = new Set(subjectsOf(announced));
  return ({ text }) => {
    const shared = new Set(subjectsOf(text).filter((word) => subjects.has(word)));
    return shared.size > 1 && claimsEdit(text) ? 'unwanted' : undefined;
  };
}

/** The last compaction's summary. It helps most where it stands for messages that the log lacks. */
export async function summarySection(
  source: Source,
  { inherited, exchanges }: Conversation,
): Promise<Section> {
  const { cut, load, words, budget } = source;
  const at = cut.history.findLastIndex(
    ({ entry }) => entry.note === 'summary' || entry.kind === 'compaction',
  );
  const summary = (await loadBodies(load, [cut.history[at]])).text(cut.history[at]);
  // A log that opens on a summary or in the middle of the work lacks the messages before that.
  const first = cut.history.find(
    (one) =>
      isSpoken(one) ||
      one.entry.kind === 'call' ||
      one.entry.note === 'summary' ||
      one.entry.kind === 'compaction',
  );
  const isOnlyRecord = !summary || !first || !isSpoken(first);
  const since = cut.history[at]?.order ?? Infinity;
  const isOvertaken = cut.calls.some(
    (one) => one.call.order > since && changesProject(one, source),
  );
  // Once the agent has worked on and reported, that report tells what is pending.
  const isReported = exchanges.flatMap(closingReplies).some(({ order }) => order > since);
  const messages = cut.history.slice(at + 1).filter(isSpoken).length;
  const isOld = (isReported && (isOvertaken || messages > 0)) || messages > PENDING_LASTS;
  // Where not all messages will fit, the summary stands in for the older ones.
  const isCrowded = exchanges.length > budget / TOKENS_AN_EXCHANGE;
  const rank = isOnlyRecord ? 10 : isCrowded ? 14 : isOld ? 32 : 20;
  const unmade = summary ? unmadeEdit(cut.history, at) : undefined;
  const item = quoted(
    // Some summaries open with the model's notes on how to write them.
    summary.replace(/^[^]{0,400}?Analysis:[^]*?\nSummary:/, '') || inherited,
    [
      [isOld && !isOnlyRecord ? rank + 20 : Math.min(rank, 17), budget * 0.04, true],
      [rank, budget * 0.1, true],
      [rank + 12, budget * 0.2, true],
      [rank + 26, budget * 0.3],
      [rank + 50, budget * 0.5],
    ],
    isOld ? 'oldSummary' : 'summary',
    unmade && !isOld ? `${words.announced} ${said(unmade, 40)} ${words.notMade}` : '',
    unmade ? claimsOf(unmade) : undefined,
  );
  return {
    title: summary ? words.summary : words.inherited,
    lead: summary
      ? words.summaryLead + (isOvertaken && !isOld ? ` ${words.workFollowed}` : '')
      : words.inheritedLead,
    layout: 'blocks',
    items: item.length ? [item] : [],
    counted: words.count.summary,
  };
}

export async function findingsSection(
  source: Source,
  { exchanges, taskStart }: Conversation,
): Promise<Section> {
  const { cut, load, words, budget } = source;
  const inside = new Set(cut.history.map(({ startedBy }) => startedBy));
  // The agent's closing reply passes on what mattered in the reports before it.
  const closed = exchanges
    .filter(({ ending }) => ending?.state === 'answered' || ending?.state === 'asked')
    .flatMap(closingReplies)
    .at(-1);
  const own = cut.calls.filter(({ delegated }) => !delegated);
  // Until an edit or a closing reply follows, a report is all that the task has to show.
  const used = Math.max(
    own.findLast((one) => changesProject(one, source))?.call.order ?? -1,
    closed?.order ?? -1,
    exchanges[taskStart]?.prompt.order ?? -1,
  );
  const since = Math.min(own.at(-REPORT_LASTS)?.call.order ?? -1, used);
  const all = cut.calls.filter(
    ({ call, result, report, delegated }) =>
      call.entry.meaning === 'delegate' &&
      ((report ?? call).order >= since || (result?.entry.background && !report)) &&
      !delegated &&
      !inside.has(call) &&
      (result?.entry.status ?? 'ok') === 'ok',
  );
  const recent = all.slice(-MOST_REPORTS).map(({ call, result, report }) => ({
    call,
    answer: report ?? (result?.entry.background ? undefined : result),
  }));
  const bodies = await loadBodies(
    load,
    recent.map(({ answer }) => answer),
  );
  const items = recent.map(({ call, answer }, index): Item => {
    const isPassedOn = answer && closed && answer.order < closed.order;
    const rank =
      (isPassedOn
        ? 70
        : (exchanges.at(-1)?.prompt.order ?? -1) > (answer?.order ?? Infinity)
          ? 32
          : 20) +
      ageOf(index, recent) * 5;
    const title = said(call.entry.gist || (call.entry.tool ?? ''), 25);
    if (!answer) return [[rank - 12, `${title}: ${words.noReport}`]];
    const steps: [number, number][] = [
      [rank, 110],
      [rank + 20, budget * 0.08],
      [rank + 55, budget * 0.2],
    ];
    return quoted(bodies.text(answer), steps, 'reply', `${title}:`);
  });
  return {
    title: words.findings,
    layout: 'blocks',
    items,
  };
}

export function replySection(
  source: Source,
  talk: Conversation,
  replies: Replies,
  reply: LinkedEvent | undefined,
): Section[] {
  const { cut, words, budget } = source;
  if (!reply || isWithinTask(talk, reply)) return [];
  const after = cut.history.slice(cut.history.indexOf(reply) + 1);
  const isAnswered = after.some(isSpoken) || (cut.prompt && !cut.history.includes(cut.prompt));
  const worked = after.some((event) => event.entry.kind === 'call' && event !== cut.asking);
  const title = isAnswered ? words.earlierReply : worked ? words.replyThenCalls : words.lastReply;
  const item = lastReplyItem(
    replies.of.get(reply) ?? excerptsOf(reply.entry.gist),
    '',
    budget,
    Boolean(isAnswered),
  );
  const lead = claimsInability(talk.bodies.text(reply)) ? words.unableLead : undefined;
  return [{ title, lead, layout: 'blocks', items: [item], counted: words.count.reply }];
}
