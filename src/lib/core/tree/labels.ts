import type { Entry } from '../model/entry';
import type { ToolMeaning } from '../model/kinds';
import { groupBy } from '../model/groups';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { baseName, plural } from '../text/format';
import { shorten } from '../text/shorten';
import { changesOf, hasFailed, isCheck } from '../facts/checks';

const ASSENT =
  /^(?:(?:y|yes|yeah|yep|yup|no|nope|ok|okay|k|sure|please|pls|thanks|good|great|cool|nice|lgtm|go|ahead|on|do|it|that|both|all|and|continue|proceed|resume|next|again|try|retry|keep|going|sounds|let'?s|option|[a-e]|\d{1,2}|はい|うん|お願いします|おねがい|続けて|進めて|네|응|예|좋아|계속|진행|好|好的|是|继续)(?:[\s,.!。、！]+|$)){1,5}$/i;

/** An answer that says nothing without what came before it. */
export const isBare = (gist: string): boolean => gist.length <= 40 && ASSENT.test(gist);

function nameFiles(paths: string[]): string {
  const names = [...new Set(paths)].map(baseName);
  return names.length > 2
    ? `${names[0]} and ${plural(names.length - 1, 'more file')}`
    : names.join(', ');
}

/** A command without the change of folder before it and the plumbing after it. */
function shortCommand(command: string): string {
  const core = command
    .replace(/^(?:(?:cd|Set-Location) (?:"[^"]*"|'[^']*'|\S+) ?(?:&&|;) ?)+/, '')
    .replace(/ (?:2>&1|2>\/dev\/null|\| ?(?:head|tail)\b|<<|-m ["']).*/, '');
  return shorten(core || command, 60);
}

/** Commands that only look around, and so say little of a step. */
const GLANCE =
  /^(?:ls|pwd|echo|cat|head|tail|wc|which|find|tree|sleep|date|git (?:status|branch))\b[^>]*$/;
const isGlance = ({ entry }: LinkedEvent): boolean => GLANCE.test(shortCommand(entry.gist));

const andMore = (count: number): string => (count > 1 ? ` and ${count - 1} more` : '');

const toolName = ({ tool = '' }: Entry): string => tool.replace(/^mcp__.*__/, '');

function describeEdits(calls: LinkedEvent[]): string {
  const changes = calls.flatMap(changesOf);
  if (changes.length) {
    const all = (action: string): boolean => changes.every((change) => change.action === action);
    const verb = all('create') ? 'Created' : all('delete') ? 'Deleted' : 'Edited';
    return `${verb} ${nameFiles(changes.map((change) => change.path))}`;
  }
  const files =
    nameFiles(calls.map(({ entry }) => entry.changes?.[0]?.path ?? entry.gist)) || 'a file';
  if (calls.some((call) => call.result?.entry.status === 'denied'))
    return `Edit to ${files} rejected`;
  return calls.some(hasFailed) ? `Edit to ${files} failed` : `Editing ${files}`;
}

function describeRuns(calls: LinkedEvent[]): string {
  const commit = calls.findLast(
    (call) => call.result?.entry.commit && call.entry.gist.includes('git'),
  );
  if (commit) return `Committed ${commit.result?.entry.commit?.slice(0, 7)}`;
  const call =
    calls.findLast(({ entry }) => isCheck(entry.gist)) ??
    calls.find((one) => !isGlance(one)) ??
    (calls[0] as LinkedEvent);
  const command = shortCommand(call.entry.gist);
  const { status, tally } = call.result?.entry ?? {};
  if (status === 'denied') return `Not allowed to run ${command}`;
  const failed = isCheck(call.entry.gist) && tally?.failed;
  const outcome = failed
    ? `, ${failed} failed`
    : hasFailed(call) && calls.length === 1
      ? ', failed'
      : '';
  return `Ran ${command}${outcome || andMore(calls.length)}`;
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

/** Says what a group of calls did. */
export function describeCalls(calls: LinkedEvent[]): { label: string; meaning: ToolMeaning } {
  const scripts = new Set(calls.map(({ entry }) => entry.within));
  const byMeaning = groupBy(
    calls.filter(({ entry }) => !scripts.has(entry.callId)),
    ({ entry }) => entry.meaning,
  );
  if (byMeaning.has('read') && byMeaning.get('run')?.every(isGlance)) byMeaning.delete('run');
  const meaning = RANKING.find((candidate) => byMeaning.has(candidate)) ?? 'other';
  const group = byMeaning.get(meaning) ?? calls;
  const { entry } = group[0] as LinkedEvent;
  const subject = shorten(entry.gist, 60);
  const paths = [...new Set(group.map((call) => call.entry.gist))];
  const labels: Partial<Record<ToolMeaning, () => string>> = {
    edit: () => describeEdits(group),
    run: () => describeRuns(group),
    read: () => `Read ${paths.length > 2 ? plural(paths.length, 'file') : nameFiles(paths)}`,
    search: () => `Searched for ${subject}${andMore(group.length)}`,
    fetch: () => `Fetched ${subject.replace(/^https?:\/\//, '')}${andMore(group.length)}`,
    todo: () => 'Updated the task list',
  };
  const label =
    labels[meaning]?.() ??
    `Used ${toolName(entry)}${subject && `: ${subject}`}${andMore(group.length)}`;
  return { label, meaning };
}

/** The user's words; for a bare "yes", also what came of it. */
export function labelTurn({ gist, input }: Entry, totals: TreeNode, events: LinkedEvent[]): string {
  if (input === 'shell') return `! ${gist}`;
  if (!isBare(gist)) return gist || '(empty prompt)';
  const reply = events.findLast(({ entry }) => entry.kind === 'reply')?.entry.gist;
  const calls = events.filter(({ entry }) => entry.kind === 'call');
  const outcome = totals.files || !reply ? calls.length && describeCalls(calls).label : reply;
  return outcome ? `“${gist}” → ${outcome}` : gist;
}
