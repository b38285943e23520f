/** Which files the log shows to be committed as the session last left them. */

import { factsOf } from '../facts/calls';
import { scriptOf } from '../facts/site';
import { indexSteps, usesIndex, type GitState } from '../facts/staging';
import { groupBy } from '../model/groups';
import type { LinkedEvent, LoadEvents } from '../model/session';
import { checkoutHolding } from './names';
import { timeOf, type Point } from './timeline';

/** What a call writes once it has begun to add or commit may be in no commit. */
function writesLate({ entry }: LinkedEvent): boolean {
  const script = scriptOf(entry);
  const first = script.findIndex(({ name }) => name === 'git add' || name === 'git commit');
  return script.some(({ writes }, at) => writes && at > first);
}

/** By path, the checkout in which each was committed. */
export async function committedAt(point: Point, load: LoadEvents): Promise<Map<string, string>> {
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
  const files = new Map<string, { checkout?: string; state: GitState }>();
  const noteChanges = (call: LinkedEvent): void => {
    for (const { path } of changed.get(call) ?? []) {
      const mayMake = factsOf(call).changes.some(
        ({ action, shell }) => action === 'create' || shell,
      );
      const isLoose = (files.get(path)?.state ?? (mayMake && 'loose')) === 'loose';
      files.set(path, {
        checkout: checkoutHolding(path, call),
        state: isLoose ? 'loose' : 'changed',
      });
    }
  };
  for (const call of calls) {
    noteChanges(call);
    const body = sources.get(call);
    if (body?.kind !== 'call') continue;
    for (const { folder, next } of indexSteps(call, body.subject)) {
      const checkout = checkoutHolding(`${folder}/`, call);
      for (const [path, file] of files)
        if (file.checkout === checkout) file.state = next(path, file.state);
    }
    if (writesLate(call)) noteChanges(call);
  }
  return new Map(
    [...files].flatMap(([path, { checkout, state }]) =>
      checkout && state === 'committed' ? [[path, checkout]] : [],
    ),
  );
}
