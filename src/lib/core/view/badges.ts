/** The marks and counts that stand beside a node's label, for every view and export. */

import type { MarkedNode } from '../annotations/apply';
import type { Marks } from '../model/summary';
import type { TreeNode, Trouble } from '../model/tree';
import { formatDuration, plural } from '../text/format';
import { isSlashCommand } from '../text/request-words';
import type { Row } from './project';

export interface Badge {
  text: string;
  tone?: 'good' | 'bad' | 'warn' | 'agent' | 'strong' | 'code';
  /** It is drawn as a pill, after this sign. Its text says all, so plain text drops the sign. */
  pill?: string;
  /** It follows the badge before it without a dot between them. */
  joined?: true;
}

export const ASIDES: Record<NonNullable<TreeNode['aside']>, string> = {
  abandoned: 'abandoned branch',
  fork: 'forked session',
  explored: 'explored',
  'not-taken': 'not taken',
};

/** Why a node is off the main line. Clients leave their own commands there, where nobody gave anything up. */
export const asideOf = ({ aside, label, calls, outputTokens }: TreeNode): string | undefined =>
  !aside || (aside === 'abandoned' && !calls && !outputTokens && isSlashCommand(label))
    ? undefined
    : ASIDES[aside];

/** More pull requests than this are only counted. */
const MOST_NUMBERED = 2;

export const turnRange = ([first, last]: string[]): string =>
  first === last ? `turn ${first}` : `turns ${first}–${last}`;

export const stepRange = ([first = '', last]: string[]): string =>
  first === last ? first : `${first}–${last}`;

/** A command to the client, such as `/model`, in which the agent had no part. It takes one line. */
export const isClientCommand = ({ kind, input, label, calls, outputTokens }: TreeNode): boolean =>
  kind === 'turn' &&
  (input === 'local' || (!calls && !outputTokens && isSlashCommand(label) && !label.includes(' ')));

type Text = string | false | 0 | undefined;

const badge = (text: Text, tone?: Badge['tone']): Badge[] => (text ? [{ text, tone }] : []);

const pill = (text: Text, tone?: Badge['tone'], sign = ''): Badge[] =>
  text ? [{ text, tone, pill: sign }] : [];

const counted = (one: string, count: number, many: string): string =>
  count > 1 ? many.replace('#', String(count)) : one;

const TROUBLE_PILLS: Record<Trouble['kind'], (count: number) => Badge[]> = {
  struggle: (count) => pill(`failed ${count} times`, 'bad', '▲'),
  error: (count) => pill(counted('API error', count, '# API errors'), 'bad', '▲'),
  reverted: (count) => pill(counted('reverted', count, 'reverted # times'), 'warn', '↶'),
  correction: (count) => pill(counted('correction', count, '# corrections'), 'warn'),
  interrupted: (count) => pill(counted('interrupted', count, '# interruptions'), 'warn'),
  refused: (count) => pill(counted('call refused', count, '# calls refused'), 'warn'),
};

function checkPill(check: TreeNode['check']): Badge[] {
  if (!check) return [];
  const { kind = 'check', ok, passed, failed } = check;
  if (ok === undefined) return pill(`${kind} result unknown`, undefined, '?');
  const what = kind === 'test' ? 'tests' : kind;
  if (ok) return pill(`${passed ? plural(passed, 'test') : what} passed`, 'good', '✓');
  return pill(`${failed ? plural(failed, 'test') : what} failed`, 'bad', '✗');
}

/** Trouble, pull requests or commits, and the last check: for a node, or a row of the library. */
export function pillsOf({
  trouble,
  pullRequests,
  commits,
  check,
  commit,
}: Marks & { commit?: string }): Badge[] {
  const { length: opened } = pullRequests ?? [];
  const standing = commits?.filter(({ replaced }) => !replaced) ?? [];
  const { length: made } = standing;
  const hash = (made < 2 && (standing[0]?.hash ?? commit)?.slice(0, 7)) || undefined;
  const replaced = made ? 0 : (commits?.length ?? 0);
  return [
    ...(opened > MOST_NUMBERED
      ? pill(`${opened} PRs`, 'agent')
      : (pullRequests ?? []).flatMap(({ number }) => pill(`PR #${number}`, 'agent'))),
    ...(hash ? pill(!opened && hash, 'code') : pill(made && plural(made, 'commit'))),
    ...pill(replaced && `${replaced > 1 ? plural(replaced, 'commit') : 'commit'} later replaced`),
    ...Object.entries(TROUBLE_PILLS).flatMap(([kind, draw]) =>
      (trouble ?? []).flatMap((one) => (one.kind === kind ? draw(one.count) : [])),
    ),
    ...checkPill(check),
  ];
}

/** Fewer interruptions or refusals than this in a chapter are ordinary steering. */
const MANY_STOPS = 4;

/** A node's pills, without those that would stand on nearly every row and hide real trouble. */
function tellingPills(node: TreeNode): Badge[] {
  const { kind, check, trouble } = node;
  const isChapter = kind === 'chapter';
  const isUnknownShown = kind === 'work' || (!isChapter && check?.kind === 'test');
  const isSteering = ({ kind: sort, count }: Trouble): boolean =>
    (sort === 'interrupted' || sort === 'refused') && count < MANY_STOPS;
  return pillsOf({
    ...node,
    check: check?.ok !== undefined || isUnknownShown ? check : undefined,
    trouble: isChapter ? trouble?.filter((one) => !isSteering(one)) : trouble,
  });
}

/** What a node is, where its label does not say. */
function standing({ node, parent }: Row): Badge[] {
  const { kind, aside, mark, turns, steps } = node;
  return [
    ...badge(turns && turnRange(turns)),
    ...badge(steps && stepRange(steps)),
    ...badge(aside !== parent?.node.aside && asideOf(node), 'strong'),
    ...badge(node.taken && 'taken', 'good'),
    ...badge(kind === 'subagent' && 'subagent'),
    ...badge(mark?.added && `your ${kind}`),
    ...badge(node.running && 'no result yet'),
    ...badge(node.tip && !node.running && 'latest', 'good'),
    ...badge(node.input === 'queued' && 'queued'),
    ...badge(kind === 'turn' && node.id.endsWith('.start') && 'its prompt is not in the log'),
    ...badge(mark?.byModel?.label && !mark.label && 'label by a model'),
    ...badge(node.bookmark && `“${node.bookmark}”`, 'strong'),
  ];
}

function work({ kind, calls, failed, subagents = 0, compactions }: MarkedNode): Badge[] {
  const started = kind === 'subagent' ? subagents - 1 : subagents;
  return [
    ...badge(calls > (kind === 'work' ? 1 : 0) && plural(calls, 'call')),
    ...badge(failed && (kind === 'work' && calls === 1 ? 'failed' : `${failed} failed`), 'bad'),
    ...badge(started > 0 && plural(started, 'subagent'), 'agent'),
    ...badge(kind !== 'compaction' && compactions && plural(compactions, 'compaction')),
  ];
}

function changes({ kind, files, added, removed }: MarkedNode): Badge[] {
  const lines = [...badge(added && `+${added}`, 'good'), ...badge(removed && `−${removed}`, 'bad')];
  if (lines[1]) lines[1].joined = true;
  const count = badge(kind !== 'work' && files && plural(files.length, 'file'));
  return kind === 'chapter' ? count : [...count, ...lines];
}

/** A row's pills and then its counts, the most telling first. The outcome line is not among them. */
export function marksOf(row: Row): Badge[] {
  const { node } = row;
  const { kind, workedMs = 0 } = node;
  if (kind === 'session') return [];
  if (kind === 'decision') return [...pillsOf(node), ...standing(row)];
  return [
    ...tellingPills(node),
    ...standing(row),
    ...work(node),
    ...changes(node),
    ...badge(workedMs >= 1000 && formatDuration(workedMs)),
    ...badge(node.inferred && 'place inferred'),
  ];
}

/** The marks and the outcome line together, where there is only one line for both. */
export const badgesOf = (row: Row): Badge[] => [...marksOf(row), ...badge(row.node.hint)];

/** What stands before a badge in its line. */
export const separator = ({ joined }: Badge, index: number): string =>
  index === 0 ? '' : joined ? ' ' : ' · ';

export const factLine = (badges: Badge[]): string =>
  badges.map((item, index) => separator(item, index) + item.text).join('');
