import { partOf } from '../chunks/chunk';
import type { ChangeSummary } from '../model/shared';
import type { LogEvent } from '../model/events';
import type { LinkedEvent } from '../model/session';
import type { Redacted } from '../redact/redactor';
import { baseName } from '../text/format';
import { changesOf, hasFailed } from '../facts/call-results';
import { eventLoader } from '../chunks/load-events';
import { escapeRegExp } from '../text/pattern';
import type { Match } from './hit';
import { fieldsOf, Matcher } from './matcher';
import { isInPeriod, type Query } from './query';
import { isSubagent, joinTarget, type Target } from './target';
import type { Scanning } from './text-matches';

const FAILURE = /"status":"(?:error|denied|failed)"|"note":"error"/;
const VERBS = { create: 'Created', update: 'Changed', delete: 'Deleted' };

/** Each agent has its own name for the tool that runs commands. */
const SHELLS = ['bash', 'shell'];
const meaningOf = (tool: string): string => (SHELLS.includes(tool) ? 'run' : tool);

const plainPath = (path: string): string => path.replaceAll('\\', '/').normalize();

/** `cart.ts` names a file, and is not `minicart.tsx`. Without an extension, any part of a path. */
function pathPattern(file: string): RegExp {
  const wanted = plainPath(file).replace(/^[.~]\//, '');
  const isName = /[^/]\.\w+$/.test(wanted);
  const start = isName && /^\w/.test(wanted) ? '(?<![^/.])' : '';
  return new RegExp(`${start}${escapeRegExp(wanted)}${isName ? '(?![^/])' : ''}`, 'i');
}

function absolutePath(path: string, folder: string | undefined): string {
  const plain = plainPath(path);
  const isRelative = folder && !/^(?:[/~]|[a-z]:)/i.test(plain);
  return isRelative ? `${plainPath(folder)}/${plain.replace(/^\.\//, '')}` : plain;
}

/** False only if no call in these stored entries can pass the filters. */
function mayPass({ files, tools, isError }: Query, entries: string[], folder = ''): boolean {
  const holdsAny = (names: string[]): boolean =>
    !names.length || names.some((name) => new Matcher([[name]]).mayBeIn([folder, ...entries]));
  return (
    (!isError || entries.some((json) => FAILURE.test(json))) &&
    holdsAny(files.map((file) => baseName(file).replace(/^[.~]$/, ''))) &&
    holdsAny(tools.flatMap((tool) => [tool, meaningOf(tool.toLowerCase())]))
  );
}

interface Passing {
  event: LinkedEvent;
  changes: ChangeSummary[];
}

function passingEvents(
  events: Iterable<LinkedEvent>,
  query: Query,
  { summary }: Target,
): Passing[] {
  const paths = query.files.map(pathPattern);
  const tools = query.tools.map((tool) => tool.toLowerCase());
  const passing: Passing[] = [];
  for (const event of events) {
    const { kind, note, tool = '', meaning } = event.entry;
    if (kind !== 'call' && note !== 'error') continue;
    if (query.forModel && (event.entry.private || event.result?.entry.private)) continue;
    if (!isInPeriod(query, event.entry.time ?? summary.end)) continue;
    if (query.isError && kind === 'call' && !hasFailed(event)) continue;
    const isNamed = (name: string): boolean =>
      meaningOf(name) === meaning || tool.toLowerCase().includes(name);
    if (tools.length && !tools.some(isNamed)) continue;
    const folder = event.thread.details.folder ?? summary.folder;
    const changes = changesOf(event).filter(({ path }) =>
      paths.some((pattern) => pattern.test(absolutePath(path, folder))),
    );
    if (!paths.length || changes.length) passing.push({ event, changes });
  }
  return passing;
}

/** From the skeleton alone. */
function describe({ event, changes }: Passing): string {
  const lines = changes.map(
    ({ action, path, added, removed, shell }) =>
      `${VERBS[action]} ${path} (${shell ? 'by a command' : `+${added} −${removed}`})`,
  );
  const failure = hasFailed(event) && event.result?.entry.gist;
  const subject = event.entry.gist.slice(0, failure ? 100 : undefined);
  return lines.join(', ') || [subject, failure].filter(Boolean).join(' → ');
}

/** A call and its result count as one, so the terms may stand in either. */
export async function callMatches(
  target: Target,
  entries: Redacted<string>[],
  { query, matcher, read }: Scanning,
): Promise<Match[]> {
  const folders = target.threads.map(({ details }) => details.folder).join('\n');
  if (!mayPass(query, entries, folders)) return [];
  const passing = passingEvents((await joinTarget(target, entries)).values(), query, target);
  const matchOf = ({ event, changes }: Passing, source: string, shown = event): Match => ({
    event: shown.entry.id,
    part: partOf(event.entry),
    label: event.entry.tool ?? 'Error',
    failed: hasFailed(event),
    inSubagent: isSubagent(event.thread, target),
    paths: changes.length ? changes.map(({ path }) => path) : undefined,
    source,
  });
  if (!query.terms.length && !query.unwanted.length)
    return passing.map((one) => matchOf(one, describe(one)));

  const sidesOf = ({ event }: Passing): LinkedEvent[] =>
    event.result ? [event, event.result] : [event];
  const wanted = passing.flatMap(sidesOf);
  const bodies = new Map<string, Redacted<string>>();
  for (const part of ['talk', 'work'] as const) {
    const keys = [...new Set(wanted.flatMap((e) => (partOf(e.entry) === part ? e.chunk : [])))];
    (await read(keys, part)).forEach((json, index) => bodies.set(part + keys[index], json));
  }
  if (!matcher.mayBeIn([...bodies.values()])) return [];
  const readPart = (key: string, part: string): Promise<Redacted<string>> =>
    Promise.resolve(bodies.get(part + key) as Redacted<string>);
  const loaded: (LogEvent | undefined)[] = await eventLoader({ readPart })(wanted);
  let next = 0;
  return passing.flatMap((one) => {
    const [own = [], output = []] = sidesOf(one).map(() => {
      const event = loaded[next++];
      return event && fieldsOf(event);
    });
    const best = matcher.best([...own, ...output]);
    if (!best) return [];
    if (!query.terms.length) return matchOf(one, describe(one));
    return matchOf(one, best.source, best.index < own.length ? one.event : one.event.result);
  });
}
