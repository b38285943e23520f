import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { formatDuration } from '../text/format';
import { isBare } from './labels';
import type { Turn } from './turns';

/** A session with fewer turns reads well without chapters. */
const FEWEST_TURNS = 10;
const SHORT_PAUSE = 15 * 60_000;
const LONG_PAUSE = 2 * 60 * 60_000;

export interface DrawnTurn {
  turn: Turn;
  node: TreeNode;
}

export interface Chapter {
  turns: DrawnTurn[];
  reason?: string;
  files: Set<string>;
}

type Signal = [weight: number, reason: string];

/** What says that a new topic starts with this turn. Only the person opens a chapter. */
function signals(chapter: Chapter, previous: DrawnTurn, { turn, node }: DrawnTurn): Signal[] {
  const found: Signal[] = [];
  const pause = (node.start ?? 0) - (previous.node.end ?? Infinity);
  if (pause >= SHORT_PAUSE)
    found.push([pause >= LONG_PAUSE ? 3 : 2, `after a pause of ${formatDuration(pause)}`]);
  if (turn.prompt?.entry.input === 'plan') found.push([3, 'a new plan']);
  if (previous.turn.prompt?.entry.gist === '/clear') found.push([3, 'after clearing the context']);
  if (previous.node.commit) found.push([2, `after commit ${previous.node.commit.slice(0, 7)}`]);
  if (previous.turn.events.some(({ entry }) => entry.kind === 'compaction'))
    found.push([2, 'after a compaction']);
  if (turn.events.some(({ entry }) => entry.meaning === 'plan')) found.push([1.5, 'a new plan']);
  if (chapter.files.size && node.files?.every((path) => !chapter.files.has(path)))
    found.push([1.5, 'work moves to other files']);
  return found.sort((a, b) => b[0] - a[0]);
}

function canOpen({ prompt }: Turn): boolean {
  const { input, gist = '' } = prompt?.entry ?? {};
  return (input === 'typed' || input === 'plan' || input === 'command') && !isBare(gist);
}

/**
 * Splits the main line where the signals outweigh a bar that falls as a chapter grows. Each choice
 * looks only backwards, so a longer copy of the log keeps the chapters, and their notes.
 */
export function findChapters(line: DrawnTurn[]): Chapter[] {
  if (line.length < FEWEST_TURNS) return [];
  const chapters: Chapter[] = [];
  line.forEach((drawn, index) => {
    let chapter = chapters.at(-1);
    const previous = line[index - 1];
    if (chapter && previous && chapter.turns.length > 1 && canOpen(drawn.turn)) {
      const found = signals(chapter, previous, drawn);
      const weight = found.reduce((sum, [part]) => sum + part, 0);
      const usualLength = Math.max(6, 1.2 * Math.sqrt(index));
      const bar = 1.5 * (usualLength / chapter.turns.length) ** 0.8;
      if (Math.max(weight, 0.85) >= bar) {
        chapter = { turns: [], reason: found[0]?.[1] ?? 'a new request', files: new Set() };
        chapters.push(chapter);
      }
    }
    if (!chapter) chapters.push((chapter = { turns: [], files: new Set() }));
    chapter.turns.push(drawn);
    for (const path of drawn.node.files ?? []) chapter.files.add(path);
  });
  return chapters.length > 1 ? chapters : [];
}

/** What the person approved or what was committed names a topic better than most prompts do. */
function milestoneOf(events: LinkedEvent[]): string | undefined {
  const plan = events.find(
    ({ entry, result }) =>
      entry.input === 'plan' || (entry.meaning === 'plan' && result?.entry.status === 'ok'),
  );
  const commits = events.filter(({ entry }) => entry.commit && entry.status === 'ok');
  // Of many commits, none stands for the chapter as well as the first.
  const subject = commits[0]?.entry.gist.replace(/^\W*\w+(?:\([^)]*\))?!?: /, '');
  return plan?.entry.gist.replace(/^Plan: /, '') || subject;
}

/** The request in the chapter's first half that led to the most work. */
function mainRequest({ turns }: Chapter): string {
  const requests = turns.slice(0, Math.ceil(turns.length / 2)).filter(({ turn }) => canOpen(turn));
  const worth = ({ node }: DrawnTurn, index: number): number =>
    (Math.min(node.label.length, 40) * Math.log2(2 + node.calls)) / (1 + index / 2);
  const [best] = requests
    .map((drawn, index) => ({ drawn, worth: worth(drawn, index) }))
    .sort((a, b) => b.worth - a.worth);
  return ((best?.drawn ?? turns[0])?.node.label ?? '')
    .replace(
      /^(?:(?:ok(?:ay)?|alright|so+|now|please|great|cool|can you|could you)[,.!]? )+(?=\S)/i,
      '',
    )
    .replace(/@(?:[\w.-]+\/)+/g, '');
}

export function labelChapter(chapter: Chapter, events: LinkedEvent[]): string {
  const label = milestoneOf(events) || mainRequest(chapter);
  return label.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
