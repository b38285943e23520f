/** Draws the pieces of a long turn or subagent as phases, each with a name and an outcome line. */

import type { LinkedEvent, Span } from '../model/session';
import type { TreeNode } from '../model/tree';
import { plural } from '../text/format';
import { capitalized, wordCount } from '../text/sentences';
import { andMore, nameFiles } from './labels';
import {
  commitNames,
  groupName,
  Names,
  otherMembers,
  pullRequestName,
  weightOf,
  type Candidates,
} from './names';
import { progressOf, statesResult, withCommits } from './outcomes';
import { isRoutine, type DrawnStep, type Piece } from './pieces';
import { nodeAbove } from './totals';

/** What the agent said that it turned to, the most telling first. */
function intentsOf(steps: DrawnStep[]): string[] {
  return steps
    .flatMap(({ lead, node }, index) => {
      const intent = lead?.intent;
      if (!intent) return [];
      // An announcement often comes one step before the edits, which follow without a word.
      const next = steps[index + 1];
      const work = Math.max(weightOf(node), next && !next.lead ? weightOf(next.node) : 0);
      const worth = Math.min(wordCount(intent), 7) + work / 2 - index * 0.6;
      return { intent, worth: isRoutine(intent) ? worth - 6 : worth };
    })
    .sort((a, b) => b.worth - a.worth)
    .map(({ intent }) => intent);
}

/** "Update the task", "Fix them" and "Make the changes" could name any piece of any work. */
const SAYS_NOTHING =
  /^(?:updat\w+|mark\w*) (?:the |my )?(?:todos?|tasks?|status|progress)(?: list| status)?$|^\w+ (?:it|this|that|them|these|both|why|(?:the|that|this|both) (?:changes?|edits?|fix(?:es)?|issue|implementation))(?: up| now|\s\w+ly)?$/i;

function candidatesFor(node: TreeNode, steps: DrawnStep[]): Candidates {
  const commits = commitNames(node);
  const todo =
    steps.find((step) => step.takesUp)?.takesUp ??
    steps.findLast((step) => step.finishes)?.finishes;
  const plan = steps.find(({ calls }) => calls[0]?.entry.meaning === 'plan')?.node.label;
  const agents = steps.filter((step) => step.node.kind === 'subagent');
  const delegated = agents[0] && agents[0].node.label + andMore(agents.length);
  const intents = intentsOf(steps);
  const worked = steps.filter(({ calls }) => calls.length);
  const candidates = [
    pullRequestName(node),
    (commits.length === 1 || !todo || isRoutine(todo)) && commits[0],
    todo && capitalized(todo),
    ...commits,
    plan?.startsWith('Plan: ') && plan,
    agents.length * 2 >= worked.length && delegated,
    ...intents.filter((intent) => !isRoutine(intent)),
    delegated,
    node.files && `Work on ${nameFiles(node.files)}`,
    ...intents,
    ...(worked.length ? worked : steps)
      .toSorted((a, b) => weightOf(b.node) - weightOf(a.node))
      .map((step) => step.node.label),
  ];
  const telling = candidates.filter((name) => name && !SAYS_NOTHING.test(name));
  return telling.length ? telling : candidates;
}

/** One step needs no phase around it, except to name its commit. */
const standsAlone = ({ steps }: Piece): boolean =>
  steps.length === 1 && !steps[0]?.node.commits && !steps[0]?.node.pullRequests;

export class PhaseDrawer {
  /** Phases and steps, siblings in order. */
  readonly spans: Span[] = [];
  private readonly names = new Names();
  private readonly next = new Map<DrawnStep, DrawnStep | undefined>();

  constructor(
    line: DrawnStep[],
    private readonly spanOf: (node: TreeNode, events: LinkedEvent[]) => Span,
    /** The outcome line of the turn, which its last phase need not repeat. */
    private readonly closing: string | undefined,
  ) {
    line.forEach((step, index) => this.next.set(step, line[index + 1]));
  }

  /** Gives the children of `parent`. Pieces nest only as deep as the logarithm of their number. */
  draw(parent: TreeNode, steps: DrawnStep[], pieces: Piece[] | undefined): TreeNode[] {
    if (pieces)
      return pieces.flatMap((piece) =>
        standsAlone(piece)
          ? this.draw(parent, piece.steps, undefined)
          : this.drawPhase(parent, piece),
      );
    return steps.map(({ node, events }) => {
      node.parent = parent.id;
      this.spans.push(this.spanOf(node, events));
      return node;
    });
  }

  private drawPhase(parent: TreeNode, { steps, suffix, parts, isGroup }: Piece): TreeNode {
    const [first, last] = [steps[0], steps.at(-1)] as [DrawnStep, DrawnStep];
    const nodes = steps.map((step) => step.node);
    const node = nodeAbove(`${first.node.id}.${suffix}`, parent.id, 'phase', nodes);
    const events = steps.flatMap((step) => step.events);
    node.workedMs = steps.reduce((sum, step) => sum + (step.workedMs ?? 0), 0) || undefined;
    if (first.node.number && last.node.number) node.steps = [first.node.number, last.node.number];
    if (nodes.some((step) => step.running)) node.running = true;
    if (nodes.every((step) => step.aside)) node.aside = first.node.aside;
    const range = node.steps?.join('–') ?? plural(steps.length, 'step');
    this.spans.push(this.spanOf(node, events));
    if (isGroup) {
      const members = this.draw(node, steps, parts);
      node.label = this.names.take([groupName(members)], range);
      node.hint = otherMembers(node, members);
      return node;
    }
    node.label = this.names.take(candidatesFor(node, steps), range);
    this.draw(node, steps, parts);
    // The agent reports on a piece of work as it opens the next: "That passes. Now the ledger."
    const own = events.filter(({ entry }) => entry !== first.lead || !first.calls.length);
    const after = this.next.get(last)?.events.find(statesResult);
    const told = progressOf(node, after ? [...own, after] : own, this.closing);
    const progress = told === `${node.label}.` ? undefined : told;
    node.hint =
      (parts ? progress : withCommits(node, progress)) ??
      last.lead?.outcome ??
      `${plural(node.calls, 'call')}.`;
    return node;
  }
}
