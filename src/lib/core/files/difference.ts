/** How files differ between two points, on one branch or on two. */

import type { LinkedEvent, LoadEvents } from '../model/session';
import { countBefore, fileHistory } from './history';
import { reversed, type Hunk } from './hunks';
import { isOfOtherBranch, isOwnChange, type Gap, type Step } from './steps';
import { timeOf, type Point, type Timeline } from './timeline';
import type { Version } from './versions';

/** A stretch of one timeline, from the earlier position to the later. */
interface Leg {
  timeline: Timeline;
  from: number;
  to: number;
  isBackwards: boolean;
}

/** The way from one point to another: back to where their branches part, then forwards. */
export function legsBetween(a: Point, b: Point): Leg[] {
  const leg = (timeline: Timeline, start?: LinkedEvent, end?: LinkedEvent): Leg => {
    const [from, to] = [timeOf({ timeline, event: start }), timeOf({ timeline, event: end })];
    return { timeline, from: Math.min(from, to), to: Math.max(from, to), isBackwards: to < from };
  };
  const holds = ({ positions }: Timeline, { event }: Point): boolean =>
    !event || positions.has(event);
  if (holds(b.timeline, a)) return [leg(b.timeline, a.event, b.event)];
  if (holds(a.timeline, b)) return [leg(a.timeline, a.event, b.event)];
  const parting = a.timeline.events.find((event) => !b.timeline.positions.has(event))?.before;
  return [leg(a.timeline, a.event, parting), leg(b.timeline, parting, b.event)];
}

const changes = ({ timeline, from, to }: Leg, path: string): boolean =>
  (timeline.changes.get(path) ?? []).some(({ result }) => {
    const at = timeline.positions.get(result as LinkedEvent) ?? -1;
    return at >= from && at < to;
  });

export const pathsOn = (legs: Leg[]): string[] => [
  ...new Set(
    legs.flatMap((leg) => [...leg.timeline.changes.keys()].filter((path) => changes(leg, path))),
  ),
];

/** Going back, the files that were changed earlier, and that git or a program may have rewritten since. */
export async function pathsDoubtedOn(leg: Leg, load: LoadEvents): Promise<string[]> {
  const doubted: string[] = [];
  for (const path of leg.isBackwards ? pathsOn([{ ...leg, from: 0, to: leg.from }]) : []) {
    const { moments } = await fileHistory(leg.timeline, load, path);
    const within = moments.slice(countBefore(moments, leg.from), countBefore(moments, leg.to));
    if (within.some(({ kind }) => kind === 'doubt' || kind === 'away')) doubted.push(path);
  }
  return doubted;
}

/** The hunks that lead from one version to the other, where nothing else came between. */
export interface Trail {
  passes: Hunk[][];
  /** The file's names at the two ends. They differ where it was moved. */
  from: string;
  to: string;
}

export interface Difference {
  path: string;
  before: Version;
  after: Version;
  /** The edits and writes on the way. */
  steps: Step[];
  trail?: Trail;
  /** What breaks the trail. */
  gap?: Gap;
  /** It ends, or began, under this other name. */
  movedTo?: string;
  movedFrom?: string;
  /** A branch that was tried before changed it too, and the disk may still hold that. */
  hasDetour: boolean;
}

async function trailOf(
  leg: Leg,
  load: LoadEvents,
  path: string,
  isStrict: boolean,
): Promise<Pick<Difference, 'trail' | 'gap'>> {
  const passes: Hunk[][] = [];
  let [name, to] = [path, leg.to];
  let doubt: Gap | undefined;
  for (let isMoved = true; isMoved;) {
    const { moments } = await fileHistory(leg.timeline, load, name);
    isMoved = false;
    for (const step of moments
      .slice(countBefore(moments, leg.from), countBefore(moments, to))
      .reverse()) {
      if (step.kind === 'doubt' && !isOfOtherBranch(step.gap)) doubt = step.gap;
      if (step.kind !== 'edit' && step.kind !== 'write') continue;
      if (doubt) return { gap: doubt };
      if (step.kind === 'write') {
        if (!step.movedFrom) return { gap: step.gap };
        [name, to, isMoved] = [step.movedFrom, step.at, true];
        break;
      }
      if (!step.edit.passes) return {};
      for (const hunks of step.edit.passes.toReversed()) passes.push(hunks);
    }
  }
  // What came before the first edit counts only where a patch must arrive there, or start from a commit.
  // A command may have written the very lines that the edit needs, so that counts for every patch.
  if (doubt && isStrict && (leg.isBackwards || leg.from > 0 || doubt.cause === 'shell'))
    return { gap: doubt };
  return leg.isBackwards
    ? { trail: { passes: passes.map((hunks) => hunks.map(reversed)), from: path, to: name } }
    : { trail: { passes: passes.reverse(), from: name, to: path } };
}

async function along(
  leg: Leg,
  load: LoadEvents,
  path: string,
  isStrict: boolean,
): Promise<Difference> {
  const { moments, versions } = await fileHistory(leg.timeline, load, path);
  const [from, to] = [countBefore(moments, leg.from), countBefore(moments, leg.to)];
  const within = moments
    .slice(from, to)
    .filter((moment): moment is Step => moment.kind !== 'opening');
  const steps = within.filter(isOwnChange);
  const [first, last] = [steps[0], steps.at(-1)];
  const [start = {}, found = {}] = [
    versions[from],
    versions[first ? moments.indexOf(first) : from],
  ];
  const early =
    isStrict && start.text !== undefined ? start : isStrict && leg.isBackwards ? start : found;
  let late = versions[to] ?? {};
  const logged = steps.findLast((step) => step.kind !== 'write' || step.text !== undefined);
  if (late.asEdited === undefined && logged)
    late = { ...late, asEdited: versions[moments.indexOf(logged) + 1]?.asEdited };
  const { trail, gap } = await trailOf(leg, load, path, isStrict);
  const isAway = within.findLast(({ kind }) => kind === 'away' || kind === 'back')?.kind === 'away';
  const unseen = isAway || late.gap?.cause === 'unseen' || early.gap?.cause === 'unseen';
  const [arrived, left] = [
    first?.kind === 'write' ? first.movedFrom : undefined,
    last?.kind === 'write' ? last.movedTo : undefined,
  ];
  return {
    path,
    before: leg.isBackwards ? late : early,
    after: leg.isBackwards ? early : late,
    steps,
    trail: unseen ? undefined : trail,
    gap,
    movedFrom: leg.isBackwards ? left : arrived,
    movedTo: leg.isBackwards ? arrived : left,
    hasDetour: leg.timeline.detours.some(({ at, paths }) => at < leg.to && paths.has(path)),
  };
}

/**
 * A strict difference is between the two points themselves, as a patch must be. Otherwise it starts
 * from the file as the first change found it, so that it shows only what the agent did.
 */
export async function differenceOf(
  legs: Leg[],
  load: LoadEvents,
  path: string,
  isStrict: boolean,
): Promise<Difference> {
  const own = legs.filter((leg) => changes(leg, path));
  const [first, second] = await Promise.all(
    (own.length ? own : legs.slice(-1)).map((leg) => along(leg, load, path, isStrict)),
  );
  if (!first || !second) return first as Difference;
  const [back, on] = [first.trail, second.trail];
  const isJoined = back?.to === path && on?.from === path;
  return {
    ...second,
    before: first.before,
    steps: first.steps.concat(second.steps),
    trail: isJoined ? { ...on, passes: back.passes.concat(on.passes) } : undefined,
    gap: first.gap ?? second.gap,
    movedFrom: undefined,
  };
}
