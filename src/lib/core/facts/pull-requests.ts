/** What `gh` is asked about pull requests that exist already, and what it answers. */

import type { Command, GitAct, Output, ScriptCommand } from '../model/facts';
import type { Run } from './run';

const MOST_STATES = 100;

/** A JSON field, a line of `gh pr view`, or the word with which `--jq .state` opens a line. */
const STATE = /(?:"state": ?"|^state:\s+|^"?)(OPEN|MERGED|CLOSED)(?:"|\r?$|[ \t](?=[\da-z]))/gm;
const NUMBER = /(?:"number": ?|^number:\s+)(\d+)/gm;
/** A row of `gh pr list` or of `gh pr status`. */
const ROW =
  /^(?:(\d+)\t.{0,400}\t| {0,4}#(\d+) .{0,400}\]\s{1,8}(?:- )?)(OPEN|MERGED|CLOSED|Merged|Closed)\b/gm;

const stateOf = (word = ''): 'open' | 'merged' | 'closed' =>
  word[0] === 'M' ? 'merged' : word[0] === 'C' ? 'closed' : 'open';

export function readPullStates(text: string): Output['pullStates'] {
  if (!/OPEN|MERGED|CLOSED|Merged|Closed/.test(text)) return undefined;
  const [states, numbers] = [[...text.matchAll(STATE)], [...text.matchAll(NUMBER)]];
  const found = [
    ...states.map(([, state], index) => ({
      number: numbers.length === states.length ? Number(numbers[index]?.[1]) : undefined,
      state: stateOf(state),
    })),
    ...[...text.matchAll(ROW)].map(([, listed, mine, state]) => ({
      number: Number(listed ?? mine),
      state: stateOf(state),
    })),
  ];
  return found.length ? found.slice(0, MOST_STATES) : undefined;
}

/** The pull request that a command names, as in `gh pr checks 41` or `gh api …/pulls/41/reviews`. */
export function pullNumberIn({ name, text }: Pick<Command, 'name' | 'text'>): number | undefined {
  if (!/^gh (?:pr |api)/.test(name)) return undefined;
  const named = /\bpr \w+(?: (?:-R|--repo) \S+)? ["']?#?(\d+)(?![\w/-])|\/pulls?\/(\d+)/.exec(text);
  return named ? Number(named[1] ?? named[2]) : undefined;
}

/** The `owner/name` in a pull request's address, or that a command names by address or `--repo`. */
export const repositoryIn = (text: string): string | undefined =>
  /([\w.-]+\/[\w.-]+)(?:\/-)?\/(?:pulls?|merge_requests)\/\d| (?:-R|--repo)[ =]["']?(?:\S+\/)?([\w.-]+\/[\w.-]+)/
    .exec(text)
    ?.slice(1)
    .find(Boolean)
    ?.toLowerCase();

/** The pull requests that gh reports as merged or closed, whoever did that. */
export function endsShown({ commands, output }: Run): [ScriptCommand, GitAct][] {
  const asking = commands.filter(({ name }) => /^gh pr (?:view|list|status)$/.test(name));
  const [first] = asking;
  if (!first || !output.pullStates) return [];
  // States without numbers belong to the commands in order, if each command printed just one.
  const views = asking.filter(({ name }) => name === 'gh pr view');
  const isAligned = views.length === output.pullStates.length;
  return output.pullStates.flatMap(
    ({ state, number: printed }, index): [ScriptCommand, GitAct][] => {
      const view = isAligned ? views[index] : undefined;
      const number = printed ?? (view && pullNumberIn(view));
      const isOfBranch = view && /\bpr view(?: --(?:json|jq)\b| -q |$)/.test(view.text);
      return state !== 'open' && (number || isOfBranch)
        ? [[view ?? first, { action: state === 'merged' ? 'merge' : 'close', number, wasSo: true }]]
        : [];
    },
  );
}
