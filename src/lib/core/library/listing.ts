import { groupBy } from '../model/groups';
import type { SessionSummary } from '../model/summary';
import { wasActive, type Activity } from './activity';
import { isWithin, rangeOf, type PeriodName, type Range } from './periods';
import type { Home } from './projects';

export interface Housed<Session extends SessionSummary = SessionSummary> {
  session: Session;
  home: Home;
}

export interface LibraryFilters {
  /** Words of the title, outcome, folder, branch or model, or the start of an id. */
  text: string;
  agent?: string;
  /** A project's key. */
  project?: string;
}

/** Kept, since each typed letter filters the whole library again. */
const lowered = new WeakMap<Housed, { text: string; ids: string }>();

function hasWords(item: Housed, words: string[]): boolean {
  let found = lowered.get(item);
  if (!found) {
    const { id, title, outcome, folder, branch, model, agent, nativeIds } = item.session;
    const texts = [title, outcome, folder, branch, model, agent, item.home.project.path];
    const ids = ['', id, ...nativeIds].join(' ').toLowerCase();
    lowered.set(item, (found = { text: texts.join('\n').toLowerCase(), ids }));
  }
  const { text, ids } = found;
  return words.every((word) => text.includes(word) || ids.includes(` ${word}`));
}

export function filterSessions<Item extends Housed>(all: Item[], filters: LibraryFilters): Item[] {
  const { agent, project } = filters;
  const words = filters.text.toLowerCase().split(/\s+/).filter(Boolean);
  return all.filter(
    (item) =>
      (agent === undefined || item.session.agent === agent) &&
      (project === undefined || item.home.project.key === project) &&
      (!words.length || hasWords(item, words)),
  );
}

/** So few sessions are easier to take in whole than by period. */
const FEW = 30;

/** The period that is shown until the user chooses one. It always has sessions. */
export function openingPeriod(items: Housed[], now: number): PeriodName {
  const hasSessions = (name: PeriodName): boolean => {
    const range = rangeOf(name, now);
    return items.some(({ session }) => wasActive(session, range));
  };
  return (items.length > FEW && (['week', 'month'] as const).find(hasSessions)) || 'all';
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare;
const NEVER = Number.MAX_SAFE_INTEGER;

interface Sort {
  id: string;
  label: string;
  compare: (a: Activity, b: Activity) => number;
  byDay?: true;
}

const most =
  (count: (activity: Activity) => number): Sort['compare'] =>
  (a, b) =>
    count(b) - count(a);

export const SORTS: [Sort, ...Sort[]] = [
  { id: 'recent', label: 'Newest first', compare: most(({ last }) => last ?? -NEVER), byDay: true },
  {
    id: 'oldest',
    label: 'Oldest first',
    compare: most(({ last }) => -(last ?? NEVER)),
    byDay: true,
  },
  { id: 'title', label: 'By name', compare: (a, b) => byName(a.session.title, b.session.title) },
  { id: 'cost', label: 'Highest cost', compare: most(({ cost }) => cost.usd ?? -1) },
  { id: 'length', label: 'Longest', compare: most(({ workedMs }) => workedMs) },
  { id: 'prompts', label: 'Most prompts', compare: most(({ session }) => session.stats.prompts) },
  { id: 'calls', label: 'Most calls', compare: most(({ session }) => session.stats.toolCalls) },
];

export const sortNamed = (id: string): Sort => SORTS.find((sort) => sort.id === id) ?? SORTS[0];

export interface LibraryRow<Session extends SessionSummary = SessionSummary> {
  key: string;
  level: 1;
  activity: Activity<Session>;
  /** On the first row of each day, where rows are in the order of time. */
  opens?: { day: number | undefined };
}

export function rowsOf<Session extends SessionSummary>(
  activities: Activity<Session>[],
  sort: string,
): LibraryRow<Session>[] {
  const { compare, byDay } = sortNamed(sort);
  let day: Range | undefined;
  return activities.toSorted(compare).map((activity) => {
    const { last, session } = activity;
    const row = { key: session.id, level: 1, activity } as const;
    if (!byDay || (day && isWithin(last, day))) return row;
    day = last === undefined ? {} : rangeOf('today', last);
    return { ...row, opens: { day: day.from } };
  });
}

/** One value of a filter, with the number of its sessions. */
export interface Facet {
  key: string;
  name: string;
  /** For a project, where it is. */
  path?: string;
  count: number;
}

/**
 * In the order of each one's first session, with "No folder" last. Namesakes also get as much of
 * the path above them as tells them apart.
 */
export function projectsOf(all: Housed[]): Facet[] {
  const projects = [...groupBy(all, ({ home }) => home.project.key).values()].map((members) => ({
    ...(members[0] as Housed).home.project,
    count: members.length,
  }));
  projects.sort((a, b) => Number(!a.key) - Number(!b.key));
  for (let parts = 2, left = projects; left.length; parts++) {
    left = [...groupBy(left, ({ name }) => name).values()]
      .flatMap((namesakes) => (namesakes.length > 1 ? namesakes : []))
      .filter(({ name, path }) => name !== path);
    for (const project of left) project.name = project.path.split('/').slice(-parts).join('/');
  }
  return projects;
}

export const agentsOf = (all: Housed[]): Facet[] =>
  Array.from(
    groupBy(all, ({ session }) => session.agent),
    ([name, { length }]) => ({ key: name, name, count: length }),
  ).sort((a, b) => b.count - a.count);
