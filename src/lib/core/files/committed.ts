/** Which files the log shows to be committed as the session last left them. */

import { factsOf } from '../facts/calls';
import { scriptOf } from '../facts/site';
import { stagedBy } from '../facts/staging';
import { groupBy } from '../model/groups';
import type { LinkedEvent, LoadEvents } from '../model/session';
import { timeOf, type Point } from './timeline';

/** An `untracked` file may be one that the session made, which git does not know yet. */
type State = 'untracked' | 'changed' | 'staged' | 'committed';

const usesIndex = (call: LinkedEvent): boolean =>
  call.entry.meaning === 'run' &&
  scriptOf(call.entry).some(({ name }) => /^git (?:add|commit|reset|restore)$/.test(name));

function stateAfter(call: LinkedEvent, source: string): (path: string, state: State) => State {
  const { git, commands, failure } = factsOf(call);
  const commits = git.some(({ action, elsewhere }) => action === 'commit' && !elsewhere);
  const resets = commands.filter(({ name }) => /^git (?:reset|restore)$/.test(name));
  const goesBack = resets.length > 0 && git.some(({ action }) => action === 'reset');
  const unstages = resets.some(({ text }) => !text.includes('--soft'));
  const stages = stagedBy(call, source);
  return (path, before) => {
    let state = before;
    if (state === 'committed' && goesBack) state = 'staged';
    if (state === 'staged' && unstages) state = 'untracked';
    if (state !== 'committed' && (commits || !failure) && stages(path, state === 'untracked'))
      state = 'staged';
    return state === 'staged' && commits ? 'committed' : state;
  };
}

export async function committedAt(point: Point, load: LoadEvents): Promise<Set<string>> {
  const { events, changes } = point.timeline;
  const calls = events
    .slice(0, timeOf(point))
    .flatMap((event) => (event.call?.result === event ? event.call : []));
  const staging = calls.filter(usesIndex);
  const bodies = await load(staging);
  const sources = new Map(staging.map((call, at) => [call, bodies[at]]));
  const changed = groupBy(
    [...changes].flatMap(([path, by]) => by.map((call) => ({ path, call }))),
    ({ call }) => call,
  );
  const states = new Map<string, State>();
  for (const call of calls) {
    for (const { path } of changed.get(call) ?? []) {
      const mayMake = factsOf(call).changes.some(
        ({ action, shell }) => action === 'create' || shell,
      );
      const before = states.get(path) ?? (mayMake ? 'untracked' : 'changed');
      states.set(path, before === 'untracked' ? before : 'changed');
    }
    const body = sources.get(call);
    if (body?.kind !== 'call') continue;
    const next = stateAfter(call, body.subject);
    for (const [path, state] of states) states.set(path, next(path, state));
  }
  return new Set([...states.keys()].filter((path) => states.get(path) === 'committed'));
}
