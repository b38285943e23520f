/** Finds the call that made a commit, a pull request or a line of code. */

import { partOf } from '../chunks/chunk';
import { shippedIn } from '../facts/shipped';
import type { CallEvent } from '../model/events';
import type { LinkedEvent } from '../model/session';
import type { Match } from './hit';
import type { Matcher } from './matcher';
import { chunksOf, isSubagent, joinTarget, type Target } from './target';
import type { Scanning } from './text-matches';
import { isInPeriod } from './query';

export async function shippedMatches(target: Target, { query, read }: Scanning): Promise<Match[]> {
  const { sought } = query;
  if (!sought || sought.kind === 'line') return [];
  const entries = await read(chunksOf(target), 'entries');
  const trace = sought.kind === 'commit' ? sought.hash.slice(0, 7) : sought.url;
  if (!entries.some((json) => json.includes(trace))) return [];
  const { made, pullRequests } = shippedIn([...(await joinTarget(target, entries)).values()]);
  const found: [LinkedEvent, string, (string | undefined)[]][] =
    sought.kind === 'commit'
      ? made
          .filter(
            ({ hash }) => hash && (hash.startsWith(sought.hash) || sought.hash.startsWith(hash)),
          )
          .map(({ event, hash, subject }) => [event, 'Committed', [hash, subject]])
      : pullRequests
          .filter(({ url }) => url?.endsWith(sought.url))
          .map(({ event, url, subject }) => [event, 'Opened', [url, subject]]);
  return found
    .filter(
      ([{ entry }]) =>
        !(query.forModel && entry.private) && isInPeriod(query, entry.time ?? target.summary.end),
    )
    .map(([{ entry, thread }, label, words]) => ({
      event: entry.id,
      part: partOf(entry),
      label,
      source: words.filter(Boolean).join(' '),
      inSubagent: isSubagent(thread, target),
      isMaker: true,
    }));
}

const linesOf = (text = '', sign = ''): string[] =>
  text.split('\n').flatMap((line) => (line.startsWith(sign) ? line.slice(sign.length) : []));

/** The line that a call adds to a file, where one holds the terms and none that it replaces did. */
export function addedLine(
  { changes = [] }: CallEvent,
  matcher: Matcher,
): { path: string; line: string } | undefined {
  const holds = (line: string): boolean => !!matcher.best([line]);
  for (const { path, before, after, patch, original } of changes) {
    const isPatch = after === undefined;
    const old = isPatch ? linesOf(patch, '-') : linesOf(before ?? original);
    const line = (isPatch ? linesOf(patch, '+') : linesOf(after)).find(holds);
    if (line !== undefined && !old.some(holds)) return { path, line: line.trim() };
  }
  return undefined;
}
