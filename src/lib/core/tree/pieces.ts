/** Splits the steps of a long turn or subagent into pieces of work, at what the log marks. */

import { factsOf } from '../facts/calls';
import { usesGit } from '../facts/roles';
import type { Entry } from '../model/entry';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { gather, MOST_OWN_CHILDREN, splitRuns } from './runs';

/** A step with what tells where a piece of work begins. */
export interface DrawnStep {
  node: TreeNode;
  events: LinkedEvent[];
  calls: LinkedEvent[];
  /** Its share of the turn's time. A subagent in the background works for longer than that. */
  workedMs?: number;
  /** The prose that led to it. */
  lead?: Entry;
  /** The todos that it took up and that it finished. */
  takesUp?: string;
  finishes?: string;
}

export interface Piece {
  steps: DrawnStep[];
  /** Ends the phase's id. It tells apart the pieces that begin with the same step. */
  suffix: string;
  /** Smaller pieces that hold its steps, if it has too many to list. */
  parts?: Piece[];
  /** It only gathers pieces that were too many to list. */
  isGroup?: true;
}

/** How large a piece of work ends before a step. */
const NO_MARK = 0;
const TASK = 1;
const PULL_REQUEST = 2;

/** Checking, looking and tidying up go on all the time. They open no new piece of work. */
const ROUTINE =
  /^(?:re-?)?(?:check|verif|confirm|look|read|see|view|run|test|try|inspect|examin|mark|wait|monitor|poll|commit|push|build|search|find|get|review|still|continu|handle this|implement (?:this|the|it)(?: plan)?(?:$| step)|understand|do (?:it|this|that)|fix (?:it|this|that)$|updat\w+ the (?:todo|task|plan|status)|us(?:e|ing) the)/i;

export const isRoutine = (intent: string): boolean => ROUTINE.test(intent);

const changesBranch = ({ calls }: DrawnStep): boolean =>
  calls.some((call) => factsOf(call).git.some((act) => act.action === 'branch' && !act.elsewhere));

/** Pushing, watching the checks and reporting still belong to the commit before them. */
function wrapsUp(step: DrawnStep): boolean {
  if (step.node.files || step.takesUp || changesBranch(step)) return false;
  return step.calls.every((call) => {
    const { meaning } = call.entry;
    const { commands, check } = factsOf(call);
    if (meaning !== 'run') return meaning === 'todo';
    return check || commands.some(usesGit);
  });
}

/** For each step, the mark before it. Only the steps up to it count, so later ones move nothing. */
function findMarks(steps: DrawnStep[]): Map<DrawnStep, number> {
  const marks = new Map<DrawnStep, number>();
  let ended = NO_MARK;
  let hasWork = false;
  let hasOpened = false;
  let hasCommitted = false;
  for (const step of steps) {
    const { node, calls } = step;
    let mark = ended && !wrapsUp(step) ? ended : NO_MARK;
    if (step.takesUp && hasWork) mark ||= TASK;
    // Fixes that follow a review are finished when the agent goes to another branch.
    if (hasOpened && hasCommitted && changesBranch(step)) mark = PULL_REQUEST;
    if (mark) {
      marks.set(step, mark);
      [ended, hasWork] = [NO_MARK, false];
      hasCommitted &&= mark !== PULL_REQUEST;
    }
    hasWork ||= calls.some(({ entry }) => entry.meaning !== 'todo');
    hasCommitted ||= !!node.commits;
    hasOpened ||= !!node.pullRequests;
    const isTaskDone = step.finishes && !step.takesUp && hasWork;
    if (node.pullRequests) ended = PULL_REQUEST;
    else if (node.commits || isTaskDone || calls[0]?.entry.meaning === 'plan') ended ||= TASK;
  }
  return marks;
}

/** For each step, how good a place it is to begin a piece where no mark says so. */
function findBreaks(steps: DrawnStep[]): Map<DrawnStep, number> {
  const breaks = new Map<DrawnStep, number>();
  let wasFailing = false;
  let lastFiles: string[] = [];
  steps.forEach((step, index) => {
    const { node, lead } = step;
    const before = steps[index - 1]?.node;
    const [delegates, delegated] = [node.kind === 'subagent', before?.kind === 'subagent'];
    let strength = lead ? 0 : -1.5;
    if (lead?.intent) strength += isRoutine(lead.intent) ? 0.5 : 2.5;
    if (before?.check?.ok) strength += wasFailing ? 4 : 1.5;
    if (before?.check?.ok === false) strength -= 2;
    if (delegates || delegated) strength += delegates && delegated ? -3 : 3;
    if (before?.kind === 'compaction') strength += 2.5;
    if (node.files && !lastFiles.includes(node.files[0] ?? '')) strength += 1;
    if (!step.calls.length) strength -= 4;
    breaks.set(step, strength);
    if (before?.check?.ok !== undefined) wasFailing = !before.check.ok;
    lastFiles = node.files ?? lastFiles;
  });
  return breaks;
}

const ships = ({ node }: DrawnStep): boolean => !!(node.commits ?? node.pullRequests);

/** A short list reads well as it is, unless it holds several commits that want a name each. */
const wantsPhases = (steps: DrawnStep[]): boolean =>
  steps.length > MOST_OWN_CHILDREN || (steps.length > 5 && steps.filter(ships).length > 1);

/** The pieces of a line of steps, nested where need be. Undefined where the steps do without. */
export function findPieces(line: DrawnStep[]): Piece[] | undefined {
  if (!wantsPhases(line)) return undefined;
  const [marks, breaks] = [findMarks(line), findBreaks(line)];
  const strength = (step: DrawnStep): number =>
    (breaks.get(step) ?? 0) + (marks.get(step) ?? NO_MARK) * 10;

  function cutAt(steps: DrawnStep[], level: number): DrawnStep[][] {
    if (level === NO_MARK) return splitRuns(steps, strength);
    const runs: DrawnStep[][] = [];
    for (const step of steps) {
      if (!runs.length || (marks.get(step) ?? NO_MARK) >= level) runs.push([]);
      runs.at(-1)?.push(step);
    }
    return runs;
  }

  function split(steps: DrawnStep[], level: number): Piece[] | undefined {
    if (level < NO_MARK || !wantsPhases(steps)) return undefined;
    const runs = cutAt(steps, level);
    if (runs.length === 1) return split(steps, level - 1);
    return gather<Piece>(
      runs.map((run) => ({ steps: run, suffix: `phase.${level}`, parts: split(run, level - 1) })),
      MOST_OWN_CHILDREN,
      (piece) => strength(piece.steps[0] as DrawnStep),
      (parts, height) => ({
        steps: parts.flatMap((part) => part.steps),
        suffix: `phase.${level}.${height}`,
        parts,
        isGroup: true,
      }),
    );
  }

  return split(line, PULL_REQUEST);
}
