/** Outcome lines: what came of a turn, subagent, phase or chapter. */

import { hasFailed } from '../facts/call-results';
import { endingOf } from '../facts/ending';
import { factsOf } from '../facts/calls';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { plural } from '../text/format';
import { asSentence, fitted } from '../text/sentences';
import { asName, describeCalls, nameFiles } from './labels';

const MOST_NAMED = 6;
const ERROR_LENGTH = 120;

export const joinSentences = (...parts: (string | false | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' ') || undefined;

/** Most remarks between calls are thinking aloud. These words mark one that states a result. */
const RESULT =
  /\b(?:pass(?:es|ed|ing)?|green|completed?|done|fixed|works|working|succe\w+|confirmed|verified|reproduced|root cause|found|created|added|opened|merged|pushed|finished|resolved|skipp(?:ed|ing)|fail(?:s|ed)|clean(?:ly)?)\b|完了|成功|しました|완료|했습니다/i;

const ON_LATE_NEWS =
  /^(?:that|this|those|these|another)\b|\b(?:background|earlier|already|stale|leftover|notification|also (?:passed|completed|finished))\b/i;

/** A background task that ends after the agent's report draws a remark, which replaces no report. */
function isAfterthought(events: LinkedEvent[], index: number): boolean {
  if (!ON_LATE_NEWS.test(events[index]?.entry.gist ?? '')) return false;
  let hasNews = false;
  for (let at = index - 1; at >= 0; at--) {
    const { kind, note, outcome } = (events[at] as LinkedEvent).entry;
    if (kind === 'call') return false;
    if (kind === 'reply' && (outcome || !hasNews)) return hasNews;
    hasNews ||= note === 'report';
  }
  return false;
}

/** The agent's last report, unless it changed files afterwards, which may have made it untrue. */
export function lastReportIn(events: LinkedEvent[], unless?: string): LinkedEvent | undefined {
  let isClosing = true;
  for (let index = events.length - 1; index >= 0; index--) {
    const event = events[index] as LinkedEvent;
    const { kind, outcome, meaning, note } = event.entry;
    const reports = outcome && outcome !== unless && (isClosing || RESULT.test(outcome));
    if (reports && !isAfterthought(events, index)) return event;
    // Words that were cut off are no closing words.
    if (note === 'interrupt') isClosing = false;
    if (kind !== 'call') continue;
    if (meaning === 'delegate' || factsOf(event).changes.length) break;
    isClosing = false;
  }
  return undefined;
}

/** What an agent mends on its way to a clean build. */
const SMALL_FIX =
  /^(?:I(?:['’]ve)? )?(?:also )?(?:fixed|corrected|resolved|removed|cleaned up) (?:\S+ ){0,3}?(?:typos?|formatting|unused|(?:type|typescript|(?:es)?lint(?:er|ing)?|clippy|syntax|import|compil\w+|build) (?:error|warning|issue)s?)\b/i;
const ASKS_FOR_FIX = /fix|error|warning|lint|typo|format|unused|clean|fail/i;
const LARGE_CHANGE = 200;

/** The last report, unless it tells only of a small fix at the end of much other work. */
export function reportOn(
  { label }: TreeNode,
  events: LinkedEvent[],
  unless?: string,
): string | undefined {
  const report = lastReportIn(events, unless)?.entry.outcome;
  if (!report || !SMALL_FIX.test(report) || ASKS_FOR_FIX.test(label)) return report;
  const lines = events
    .flatMap((event) => (event.entry.kind === 'call' ? factsOf(event).changes : []))
    .reduce((sum, { added, removed }) => sum + added + removed, 0);
  return lines < LARGE_CHANGE ? report : undefined;
}

export const statesResult = ({ entry }: LinkedEvent): boolean => RESULT.test(entry.outcome ?? '');

/** What the calls show, for work that the agent said nothing about. */
function workShown(
  { kind, files, commits, subagents = 0, pullRequests = [] }: TreeNode,
  events: LinkedEvent[],
): string | undefined {
  if (pullRequests.length > 1) return `Opened ${plural(pullRequests.length, 'pull request')}.`;
  if (files) return `Changed ${nameFiles(files)}.`;
  // A subagent's node counts that subagent too.
  // One whose log is missing was started all the same.
  const asked = events.filter(
    (event) =>
      event.entry.meaning === 'delegate' && event.entry.kind === 'call' && !hasFailed(event),
  );
  const started = Math.max(asked.length, subagents - Number(kind === 'subagent'));
  if (started > 0) return `Handed work to ${plural(started, 'subagent')}.`;
  const calls = events.filter(({ entry }) => entry.kind === 'call');
  return calls.length && !commits ? asSentence(describeCalls(calls).label) : undefined;
}

/** `unless` is a report that the node above shows already. */
export const progressOf = (
  node: TreeNode,
  events: LinkedEvent[],
  unless?: string,
): string | undefined => reportOn(node, events, unless) ?? workShown(node, events);

/** "Committed “Add the route” and “Test it”.", for the commits that `said` does not name. */
export function nameCommits({ commits = [] }: TreeNode, said: string): string | undefined {
  const known = said.toLowerCase();
  const names = [...new Set(commits.flatMap(({ subject }) => (subject ? asName(subject) : [])))]
    .filter((name) => !known.includes(name.toLowerCase()))
    .map((name) => `“${name}”`);
  if (!names.length) return undefined;
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return `Committed ${names.slice(0, MOST_NAMED).join(', ')}${more}.`;
}

/** Adds a node's commits to its outcome line. They replace a line that only tells of committing. */
export function withCommits(node: TreeNode, line: string | undefined): string | undefined {
  const commits = nameCommits(node, node.label);
  if (!commits) return line ?? (node.commits && `Made ${plural(node.commits.length, 'commit')}.`);
  if (!line || /^.{0,24}\bcommit(?:s|ted)?\b/i.test(line)) return commits;
  return joinSentences(line, nameCommits(node, `${node.label} ${line}`));
}

/** An API error without the JSON around its message. */
export function errorWords(text: string): string {
  const message = /"message": ?"([^"]+)/.exec(text)?.[1];
  return fitted(message ?? text.replace(/^(?:API )?Error:? /i, ''), ERROR_LENGTH);
}

/** Whether an outcome line says that the work was stopped. */
export const isCutShort = (hint: string): boolean =>
  /^(?:Interrupted|Stopped (?:at|by)|No answer)/.test(hint);

/** How a turn or subagent came out. `namesCommits` is false where its phases name them. */
export function outcomeOf(
  node: TreeNode,
  events: LinkedEvent[],
  namesCommits: boolean,
): string | undefined {
  const ending = endingOf(events);
  if (!ending) return undefined;
  const { entry } = ending.event;
  const progress = progressOf(node, events);
  const done = namesCommits ? withCommits(node, progress) : progress;
  const last = events.findLast(
    (event) => event.entry.kind === 'call' || event.entry.kind === 'reply',
  );
  if (last?.entry.meaning === 'plan' && last.result && last.result.entry.status !== 'ok')
    return asSentence(`Put a plan up for approval: ${last.entry.gist}`);
  switch (ending.state) {
    case 'interrupted':
      return done ? `Interrupted. ${done}` : 'Interrupted before any work.';
    case 'denied':
      return joinSentences('Stopped at a refused call.', done);
    case 'api-error':
      return joinSentences(asSentence(`Stopped by an API error: ${errorWords(entry.gist)}`), done);
    case 'asked': {
      const question = entry.questions?.[0]?.text;
      const asks =
        entry.meaning === 'plan' || entry.isPlan ? 'Put a plan up for approval.' : question;
      return joinSentences(
        done,
        asks && !done?.includes(asks) && asks.replace(/^.{0,20}[:：]$/, 'Offered options.'),
      );
    }
    default:
      return (
        done ??
        (events.findLast((event) => event.entry.kind === 'reply')?.entry.gist ||
          'No answer in the log.')
      );
  }
}
