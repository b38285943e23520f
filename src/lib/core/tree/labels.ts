/** The labels of steps and turns. Phases and chapters are named in names.ts. */

import { factsOf } from '../facts/calls';
import { hasFailed } from '../facts/call-results';
import type { Entry } from '../model/entry';
import { groupBy } from '../model/groups';
import type { ToolMeaning } from '../model/kinds';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { baseName, plural } from '../text/format';
import { isBare, isSlashCommand } from '../text/request-words';
import { capitalized, fitted, withShortNames } from '../text/sentences';
import { shorten } from '../text/shorten';

const SUBJECT_LENGTH = 60;
const PURPOSE_LENGTH = 100;

export function nameFiles(paths: string[]): string {
  const names = [...new Set(paths)].map(baseName);
  return names.length > 2 || (names[1] && names[0] === names[1])
    ? `${names[0]} and ${plural(names.length - 1, 'more file')}`
    : names.join(', ');
}

/** A commit's subject or a pull request's title as a name: "fix(api): retry" gives "Retry". */
export const asName = (subject: string): string =>
  capitalized(subject.replace(/^\W*(?:[a-z]+|Fix|Feat)(?:\([^)]*\))?!?: (?=\S)/, ''));

/** A commit that only tidies up after others, and so says little of what was done. */
export const isChore = (subject: string): boolean =>
  /^(?:Merge (?:remote-tracking |branch |main|master|origin)|(?:fixup|squash|amend)!|wip\b|style[:(])|\b(?:typos?|gofmt|prettier|formatting|lint (?:errors?|warnings?)|unused imports?)\b/i.test(
    subject,
  );

const FOLLOWS_UP =
  /^(?:no|nope|not|wait|but|and|or|same|that|it|this|those|needs?|like|why|in|still|again|sorry|perfect|just|as far as|your|sounds|basically|then|i['’]m confused|\w\))(?!\w)|^let['’]?s (?:do|go|tackle)\b.{0,12}$|^(?:いや|아니)/i;
const SWEARS = /fuck|shit|stupid|idiot|\bomf?g\b|\bwtf\b/i;

const HOLDS_OUTPUT = / > | \d+ \| |\|[A-Z]{4}\||exit (?:status|code) \d/;

/** A request that answers, scolds or pastes output cannot stand alone, as a name or in the summary. */
export const leansOnTalk = (request: string): boolean =>
  FOLLOWS_UP.test(request) || SWEARS.test(request) || HOLDS_OUTPUT.test(request);

export const andMore = (count: number): string => (count > 1 ? ` and ${count - 1} more` : '');

const toolName = ({ tool = '' }: Entry): string => tool.replace(/^mcp__.*__/, '');

const onlyLooks = (call: LinkedEvent): boolean =>
  factsOf(call).commands.every(({ purpose }) => purpose === 'look');

function describeEdits(calls: LinkedEvent[]): string {
  const changes = calls.flatMap((call) => factsOf(call).changes);
  if (changes.length) {
    const all = (action: string): boolean => changes.every((change) => change.action === action);
    const verb = all('create') ? 'Wrote' : all('delete') ? 'Deleted' : 'Edited';
    return `${verb} ${nameFiles(changes.map((change) => change.path))}`;
  }
  const files =
    nameFiles(calls.map(({ entry }) => entry.changes?.[0]?.path ?? entry.gist)) || 'a file';
  if (calls.some((call) => call.result?.entry.status === 'denied'))
    return `Edit to ${files} rejected`;
  return calls.some(hasFailed) ? `Edit to ${files} failed` : `Editing ${files}`;
}

function describeShipping(calls: LinkedEvent[]): string | undefined {
  const acts = calls.flatMap((call) => factsOf(call).git).filter(({ elsewhere }) => !elsewhere);
  const opened = acts.find(({ action }) => action === 'pull-request');
  const commits = acts.filter(({ action }) => action === 'commit');
  const { subject, number, hash } = opened ?? commits[0] ?? {};
  if (opened)
    return `Opened ${number ? `PR #${number}` : 'a pull request'}${subject ? `: ${asName(subject)}` : ''}`;
  if (!commits.length) return undefined;
  const what = subject ? `“${asName(subject)}”` : (hash?.slice(0, 7) ?? 'the changes');
  return `Committed ${what}${andMore(commits.length)}`;
}

/** For a command that the agent gave no reason for: its programs, or a short command as it stands. */
function describeCommand(call: LinkedEvent): string {
  const { commands, check } = factsOf(call);
  const acting = commands.filter(({ purpose }) => purpose !== 'look');
  const telling = acting.length ? acting : commands;
  const names = [...new Set(telling.map(({ name }) => baseName(name)))].slice(0, 3).join(', ');
  if (!acting.length && names) return `Looked around with ${names}`;
  const whole = check?.command ?? telling.map(({ text }) => text).join(' && ');
  const verb = call.result ? 'Ran' : 'Started';
  if (whole && whole.length <= SUBJECT_LENGTH) return `${verb} ${whole}`;
  return `${verb} ${shorten(names || call.entry.gist, SUBJECT_LENGTH) || 'a command'}`;
}

function describeRuns(calls: LinkedEvent[], intent: string | undefined): string {
  const shipping = describeShipping(calls);
  if (shipping) return shipping;
  const call =
    calls.findLast((one) => factsOf(one).check) ??
    calls.find((one) => !onlyLooks(one)) ??
    (calls[0] as LinkedEvent);
  const { check, failure, changes } = factsOf(call);
  const { purpose, gist } = call.entry;
  if (call.result?.entry.status === 'denied')
    return purpose
      ? `Not allowed: ${purpose}`
      : `Not allowed to run ${shorten(gist, SUBJECT_LENGTH)}`;
  const stated = purpose ? capitalized(fitted(purpose, PURPOSE_LENGTH)) : !check && intent;
  if (stated) return stated;
  if (changes.length && !check) return describeEdits(calls);
  const failed = check?.failed ? `, ${check.failed} failed` : failure && ', failed';
  return describeCommand(call) + (failed || (onlyLooks(call) ? '' : andMore(calls.length)));
}

/** Most telling first. */
const RANKING: ToolMeaning[] = [
  'edit',
  'run',
  'delegate',
  'read',
  'search',
  'fetch',
  'other',
  'todo',
];

/** Says what a group of calls did. `intent` is what the agent said that it was about to do. */
export function describeCalls(
  calls: LinkedEvent[],
  intent?: string,
): { label: string; meaning: ToolMeaning } {
  const scripts = new Set(calls.map(({ entry }) => entry.within));
  const byMeaning = groupBy(
    calls.filter(({ entry }) => !scripts.has(entry.callId)),
    ({ entry }) => entry.meaning,
  );
  if (byMeaning.has('read') && byMeaning.get('run')?.every(onlyLooks)) byMeaning.delete('run');
  const meaning = RANKING.find((candidate) => byMeaning.has(candidate)) ?? 'other';
  const group = byMeaning.get(meaning) ?? calls;
  const { entry } = group[0] as LinkedEvent;
  const subject = shorten(
    meaning === 'fetch' ? entry.gist : withShortNames(entry.gist),
    SUBJECT_LENGTH,
  );
  const paths = [...new Set(group.map((call) => call.entry.gist))];
  const labels: Partial<Record<ToolMeaning, () => string | undefined>> = {
    edit: () => describeEdits(group),
    run: () => describeRuns(group, intent),
    read: () =>
      `${group.every(hasFailed) ? 'Could not read' : 'Read'} ${paths.length > 2 ? plural(paths.length, 'file') : nameFiles(paths)}`,
    search: () => `Searched for ${subject}${andMore(group.length)}`,
    fetch: () => `Fetched ${subject.replace(/^https?:\/\//, '')}${andMore(group.length)}`,
    delegate: () => (subject || 'A subagent') + andMore(group.length),
    todo: () => 'Updated the task list',
    other: () =>
      describeShipping(group) ?? (entry.meaning === 'ask' ? `Asked: ${subject}` : undefined),
  };
  const isRefused =
    /^(?:read|search|fetch|other)$/.test(meaning) &&
    entry.meaning === meaning &&
    group.every(({ result }) => result?.entry.status === 'denied');
  if (isRefused)
    return { label: `Not allowed: ${toolName(entry)}${subject && ` ${subject}`}`, meaning };
  const label =
    labels[meaning]?.() ??
    entry.purpose ??
    intent ??
    `Used ${toolName(entry)}${subject && `: ${subject}`}${andMore(group.length)}`;
  return { label, meaning };
}

/** The user's own words in a prompt. Empty where they only pasted something. */
export const requestOf = ({ request, gist, input }: Entry): string =>
  input === 'plan' ? (request ?? gist).replace(/^Plan: /, '') : (request ?? gist);

/** What the agent took up, in the best words at hand, for a turn whose prompt does not say. */
export function workTakenUp(
  { pullRequests, commits }: Pick<TreeNode, 'pullRequests' | 'commits'>,
  events: LinkedEvent[],
): string | undefined {
  const subject = pullRequests?.[0]?.title ?? commits?.[0]?.subject;
  if (subject) return asName(subject);
  const intent = events.find(({ entry }) => entry.intent)?.entry.intent;
  if (intent) return intent;
  const calls = events.filter(({ entry }) => entry.kind === 'call');
  if (calls.length) return describeCalls(calls).label;
  return events.findLast(({ entry }) => entry.outcome)?.entry.outcome;
}

/** The user's words. Where those say little, such as "yes" or "/review", also what they led to. */
export function labelTurn(prompt: Entry, totals: TreeNode, events: LinkedEvent[]): string {
  const { gist, input, origin } = prompt;
  if (input === 'shell') return `! ${gist}`;
  if (input === 'local') return gist;
  const request = requestOf(prompt);
  const isCommand = isSlashCommand(request) && !request.includes(' ');
  if (request && !isCommand && !isBare(request)) return request;
  const work = workTakenUp(totals, events);
  if (!request) {
    const opening = origin ? 'Taken over' : 'Pasted material';
    return work ? `${opening} → ${work}` : gist ? opening : '(empty prompt)';
  }
  if (!work) return request;
  // The agent's work follows a "yes", but need not be what the user agreed to.
  return isCommand ? `${request} → ${work}` : `“${request}”, then: ${work}`;
}
