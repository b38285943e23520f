import type { MarkedNode } from '../annotations/apply';
import type { TreeNode } from '../model/tree';
import { formatDuration, plural } from '../text/format';
import type { Row } from './project';

export interface Badge {
  text: string;
  tone?: 'good' | 'bad' | 'strong' | 'code';
  /** It follows the fact before it without a dot between them. */
  joined?: true;
}

export const ASIDES: Record<NonNullable<TreeNode['aside']>, string> = {
  abandoned: 'abandoned branch',
  fork: 'forked session',
  explored: 'explored',
  'not-taken': 'not taken',
};

export const turnRange = ([first, last]: string[]): string =>
  first === last ? `turn ${first}` : `turns ${first}–${last}`;

const fact = (text: string | false | 0 | undefined, tone?: Badge['tone']): Badge[] =>
  text ? [{ text, tone }] : [];

/** What a node is, where its label does not say. */
function standing({ node, parent }: Row): Badge[] {
  const { kind, aside, mark, turns } = node;
  return [
    ...fact(turns && turnRange(turns)),
    ...fact(aside && aside !== parent?.node.aside && ASIDES[aside], 'strong'),
    ...fact(node.taken && 'taken', 'good'),
    ...fact(kind === 'subagent' && 'subagent'),
    ...fact(mark?.added && `your ${kind}`),
    ...fact(node.running && 'working', 'good'),
    ...fact(node.tip && !node.running && 'latest', 'good'),
    ...fact(node.input === 'queued' && 'queued'),
    ...fact(mark?.byModel?.label && !mark.label && 'label by a model'),
    ...fact(node.bookmark && `“${node.bookmark}”`, 'strong'),
  ];
}

function outcome({ kind, calls, failed, check, commit }: MarkedNode): Badge[] {
  const failing = check?.failed ? `${plural(check.failed, 'test')} failing` : 'check failed';
  const failures = fact(
    failed && (kind === 'work' && calls === 1 ? 'failed' : `${failed} failed`),
    'bad',
  );
  if (kind === 'chapter') return failures;
  // A step's label already says that its check failed.
  const checked = kind === 'work' && !check?.ok ? undefined : check;
  return [
    ...failures,
    ...fact(checked?.ok && (checked.passed ? 'tests pass' : 'check passed'), 'good'),
    ...fact(checked?.ok === false && failing, 'bad'),
    ...fact(commit?.slice(0, 7), 'code'),
  ];
}

function changes({ kind, files, added, removed }: MarkedNode): Badge[] {
  const lines = [...fact(added && `+${added}`, 'good'), ...fact(removed && `−${removed}`, 'bad')];
  if (lines[1]) lines[1].joined = true;
  const count = fact(kind !== 'work' && files && plural(files.length, 'file'));
  return kind === 'chapter' ? count : [...count, ...lines];
}

/** The line under a label, the most telling first, since its end may be cut. */
export function badgesOf(row: Row): Badge[] {
  const { node } = row;
  const { kind, calls, start, end, hint } = node;
  if (kind === 'session') return [];
  const ms = start && end ? end - start : 0;
  if (kind === 'decision') return [...standing(row), ...fact(hint)];
  return [
    ...standing(row),
    ...fact(calls > (kind === 'work' ? 1 : 0) && plural(calls, 'call')),
    ...outcome(node),
    ...changes(node),
    ...fact(ms >= 1000 && formatDuration(ms)),
    ...fact(node.inferred && 'place inferred'),
    ...fact(hint),
  ];
}

/** What stands before a fact in its line. */
export const separator = ({ joined }: Badge, index: number): string =>
  index === 0 ? '' : joined ? ' ' : ' · ';

export const factLine = (facts: Badge[]): string =>
  facts.map((item, index) => separator(item, index) + item.text).join('');
