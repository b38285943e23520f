/** Splits the main line of a long session into chapters, nested where need be, and names them. */

import { changesOf } from '../facts/call-results';
import type { LinkedEvent } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { listsDetails, reportsWork } from '../text/reply-words';
import { isBare, nameFromRequest } from '../text/request-words';
import { asSentence, capitalized, fitted, sentencesOf, wordCount } from '../text/sentences';
import type { Canvas } from './canvas';
import { leansOnTalk, nameFiles, requestOf } from './labels';
import {
  commitNames,
  groupName,
  heaviest,
  Names,
  otherMembers,
  pullRequestName,
  weightOf,
  type Candidates,
} from './names';
import { isCutShort, nameCommits } from './outcomes';
import { gather, MOST_CHILDREN, MOST_OWN_CHILDREN, splitRuns } from './runs';
import { nodeAbove } from './totals';
import type { Turn } from './turns';

/** A session with fewer turns reads well without chapters. */
const FEWEST_TURNS = 10;
const SHORT_PAUSE = 15 * 60_000;
const LONG_PAUSE = 2 * 60 * 60_000;
const NAME_LENGTH = 90;

export interface DrawnTurn {
  turn: Turn;
  node: TreeNode;
}

interface Chapter {
  turns: DrawnTurn[];
  /** Ends the chapter's id. It tells apart the chapters that begin with the same turn. */
  suffix: string;
  parts?: Chapter[];
}

/** A branch summary hangs from the turn that was gone back to, but tells of later ones. */
export const endOf = ({ events }: Turn): LinkedEvent | undefined =>
  events.findLast(({ entry }) => entry.kind !== 'link' && entry.note !== 'branch-summary');

/** The files that the agent itself edited. Shell commands and subagents touch too many by the way. */
const editedIn = ({ turn, node }: DrawnTurn): string[] =>
  node.files
    ? turn.events.flatMap((event) =>
        event.entry.meaning === 'edit' ? changesOf(event).map(({ path }) => path) : [],
      )
    : [];

/** How strongly the log says that a new topic starts with a turn. */
function signalOf(previous: DrawnTurn, { turn, node }: DrawnTurn, movesOn: boolean): number {
  const pause = (node.start ?? 0) - (previous.node.end ?? Infinity);
  const signals: [unknown, number][] = [
    [pause >= SHORT_PAUSE, pause >= LONG_PAUSE ? 3 : 2],
    [turn.prompt?.entry.input === 'plan', 3],
    [previous.turn.prompt?.entry.gist === '/clear', 3],
    [previous.node.commit, 2],
    [previous.turn.events.some(({ entry }) => entry.kind === 'compaction'), 2],
    [turn.events.some(({ entry }) => entry.meaning === 'plan'), 1.5],
    [movesOn, 1.5],
  ];
  return signals.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0);
}

/** Only a real request of the user's opens a chapter. */
function canOpen({ prompt }: Turn): boolean {
  const { input, gist = '' } = prompt?.entry ?? {};
  return (input === 'typed' || input === 'plan' || input === 'command') && !isBare(gist);
}

/**
 * Splits the main line where the signals outweigh a bar that falls as a chapter grows. Each choice
 * looks only backwards, so a longer copy of the log keeps the chapters, and their notes.
 */
function findChapters(line: DrawnTurn[], room: number): Chapter[] {
  if (line.length < FEWEST_TURNS) return [];
  const runs: DrawnTurn[][] = [[]];
  const signals = new Map<DrawnTurn | undefined, number>();
  const files = new Set<string>();
  line.forEach((drawn, index) => {
    const { length } = runs.at(-1) ?? [];
    const previous = line[index - 1];
    const edited = editedIn(drawn);
    if (previous && canOpen(drawn.turn)) {
      const movesOn = !!files.size && !!edited.length && edited.every((path) => !files.has(path));
      const signal = Math.max(signalOf(previous, drawn, movesOn), 0.85);
      signals.set(drawn, signal);
      const usualLength = Math.max(6, 1.2 * Math.sqrt(index));
      if (length > 1 && signal >= 1.5 * (usualLength / length) ** 0.8) {
        runs.push([]);
        files.clear();
      }
    }
    runs.at(-1)?.push(drawn);
    for (const path of edited) files.add(path);
  });

  const strength = (drawn: DrawnTurn | undefined): number => signals.get(drawn) ?? -2;
  if (runs.length === 1 && line.length <= MOST_OWN_CHILDREN) return [];
  const chapters = runs.flatMap((turns) => {
    // The first run was split at 13 turns while it was alone, and stays so.
    const most = turns === runs[0] ? MOST_OWN_CHILDREN : MOST_CHILDREN;
    return (turns.length > most ? splitRuns(turns, strength) : [turns]).map(
      (part, index): Chapter => ({ turns: part, suffix: index ? 'part' : 'chapter' }),
    );
  });
  return gather(
    chapters,
    room,
    ({ turns }) => strength(turns[0]),
    (parts, level) => ({
      turns: parts.flatMap(({ turns }) => turns),
      suffix: `chapter.${level}`,
      parts,
    }),
  );
}

function planIn(events: LinkedEvent[]): string | undefined {
  const plan = events.find(
    ({ entry, result }) =>
      entry.input === 'plan' || (entry.meaning === 'plan' && result?.entry.status === 'ok'),
  );
  return plan?.entry.gist.replace(/^Plan: /, '');
}

/** A musing, or a request that had to be cut, is a poor name for work that was done. */
const RAMBLES = /…$|\.\.|[.!?] |\bi\b|^(?:we|you|maybe|hmm+)\b/i;

interface Ranked {
  name: string;
  worth: number;
}

/** The requests of some turns as names. The best stands alone and led to most work. */
function mainRequests(turns: DrawnTurn[]): Ranked[] {
  return turns.flatMap(({ turn: { prompt }, node }, index) => {
    const isRequest =
      prompt && !prompt.entry.private && !['local', 'shell'].includes(node.input ?? '');
    const name = isRequest && nameFromRequest(requestOf(prompt.entry));
    if (!name) return [];
    const leans = prompt.entry.corrects || leansOnTalk(name);
    const rambles = name.length > NAME_LENGTH || RAMBLES.test(name);
    const worth = weightOf(node) + Math.min(wordCount(name), 8) - (6 * index) / turns.length;
    return {
      name: fitted(name, NAME_LENGTH),
      worth: worth - (leans ? 10 : rambles ? 6 : /[?？]$/.test(name) ? 3 : 0),
    };
  });
}

/** The agent's reports of changes as names: "Fixed the tests to use themes". */
function mainReports(turns: DrawnTurn[]): Ranked[] {
  return turns.flatMap(({ node }) => {
    const [sentence = ''] = sentencesOf(node.hint ?? '');
    const name = capitalized(
      fitted(sentence.replace(/^(?:I(?:['’]ve| have)?|Now) /, ''), NAME_LENGTH),
    ).replace(/[.!。]$/, '');
    const isWhole = wordCount(name) > 2 && !/…$|: /.test(name);
    const isOwn = node.files && sentence !== `Changed ${nameFiles(node.files)}.`;
    return isOwn && isWhole && reportsWork(sentence) ? { name, worth: weightOf(node) + 3 } : [];
  });
}

function candidatesFor(node: TreeNode, turns: DrawnTurn[], events: LinkedEvent[]): Candidates {
  return [
    pullRequestName(node),
    planIn(events),
    ...turns
      .map((drawn) => drawn.node)
      .sort((a, b) => weightOf(b) - weightOf(a))
      .flatMap(commitNames),
    ...[...mainRequests(turns), ...mainReports(turns)]
      .sort((a, b) => b.worth - a.worth)
      .map(({ name }) => name),
    node.files && `Work on ${nameFiles(node.files)}`,
    turns[0]?.node.label,
  ];
}

/** What the chapter shipped, or else the outcomes of its main turns. Neither repeats its name. */
function outcomeOf(node: TreeNode, turns: DrawnTurn[]): string | undefined {
  const commits = nameCommits(node, node.label);
  if (commits) return commits;
  const name = node.label.toLowerCase();
  const told = turns.flatMap(({ node: turn }) => {
    const hint = sentencesOf(turn.hint ?? '')
      .filter((sentence) => !/[?？]$/.test(sentence) && !sentence.toLowerCase().includes(name))
      .join(' ');
    // A failure that a later turn put right is not what came of the chapter.
    const isOutdated = turn.check?.ok === false && node.check?.ok !== false;
    const isWork =
      reportsWork(hint) &&
      !listsDetails(hint) &&
      hint !== `Changed ${nameFiles(turn.files ?? [])}.`;
    const worth = isOutdated || isCutShort(hint) ? -20 : isWork ? 5 : 0;
    return hint ? { hint, isWork: worth > 0, weight: weightOf(turn) + worth } : [];
  });
  const work = told.filter(({ isWork }) => isWork);
  const weigh = ({ weight }: { weight: number }): number => weight;
  if (work.length < 2) return heaviest(told, 1, weigh)[0]?.hint;
  const lines = heaviest(work, 2, weigh).map(({ hint }) => asSentence(fitted(hint, NAME_LENGTH)));
  return [...new Set(lines)].join(' ');
}

/** Adds the chapters, and hangs the main line's turns from them. The root has `room` for so many. */
export function drawChapters(canvas: Canvas, line: DrawnTurn[], room: number): void {
  const names = new Names();
  function draw({ turns, suffix, parts }: Chapter, parent: string): TreeNode {
    const [first, last] = [turns[0], turns.at(-1)] as [DrawnTurn, DrawnTurn];
    const events: LinkedEvent[] = [];
    for (const { turn } of turns) for (const event of turn.events) events.push(event);
    const nodes = turns.map((drawn) => drawn.node);
    const node = nodeAbove(`${first.node.id}.${suffix}`, parent, 'chapter', nodes);
    node.turns = [first.node.number ?? '', last.node.number ?? ''];
    canvas.add(node, events, endOf(last.turn), first.turn.prompt);
    const members = parts?.map((part) => draw(part, node.id));
    if (!members) for (const member of nodes) member.parent = node.id;
    const candidates = members ? [groupName(members)] : candidatesFor(node, turns, events);
    node.label = names.take(candidates, `turns ${node.turns.join('–')}`);
    node.hint = members ? otherMembers(node, members) : outcomeOf(node, turns);
    return node;
  }
  for (const chapter of findChapters(line, room)) draw(chapter, ROOT_ID);
}
