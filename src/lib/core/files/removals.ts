/** Paths that a command removed if they were there. `rm -rf` says nothing either way. */

import { resolvePath } from '../facts/paths';
import { pathOf, folderOf, isLocated, isProjectsOwn, scriptOf, siteOf } from '../facts/site';
import type { LinkedEvent } from '../model/session';
import { legsBetween } from './difference';
import { nameIn } from './names';
import { reasonFor } from './reasons';
import type { LeftOut } from './restore';
import type { Gap } from './steps';
import type { Point } from './timeline';

function removalsBy(call: LinkedEvent): [path: string, gap: Gap][] {
  if (call.entry.meaning !== 'run' || call.repeated || call.result?.entry.status === 'denied')
    return [];
  const site = siteOf(call);
  return scriptOf(call.entry).flatMap((command) => {
    const gap: Gap = { cause: 'removal', command: command.text, event: call };
    return (command.name.endsWith('mv') ? [] : (command.writes ?? []))
      .filter(({ action, path }) => action === 'delete' && isLocated(path, command, site))
      .map(({ path }) => pathOf(resolvePath(path, folderOf(command, call.entry, site)), call))
      .filter((path) => isProjectsOwn(path, site))
      .map((path): [string, Gap] => [path, gap]);
  });
}

/**
 * Those in `folder` between two points that count as no change, because the log shows nothing of
 * them. They are only named: `rm -rf dist` is often a precaution, or a build makes the folder again.
 */
export function unseenRemovals(from: Point, to: Point, folder: string | undefined): LeftOut[] {
  const reasons = new Map<string, string>();
  for (const leg of legsBetween(from, to)) {
    const { events, changes, session } = leg.timeline;
    for (const event of events.slice(leg.from, leg.to)) {
      const { call } = event;
      if (call?.result !== event) continue;
      for (const [path, gap] of removalsBy(call)) {
        const name = changes.has(path) ? undefined : nameIn(path, folder);
        if (name && !reasons.has(name)) reasons.set(name, reasonFor(gap, session));
      }
    }
  }
  return [...reasons].map(([name, reason]) => ({ name, reason }));
}
