import { groupBy } from '../model/groups';
import type { SessionSummary } from '../model/summary';
import { wasActive, type Activity } from './activity';
import { dayStart, rangeOf, type PeriodName } from './periods';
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

function hasWords({ session, home }: Housed, words: string[]): boolean {
  const { title, outcome, folder, branch, model, agent, nativeIds } = session;
  const text = [title, outcome, folder, branch, model, agent, home.project.path]
    .join('\n')
    .toLowerCase();
  const startsId = (word: string): boolean =>
    [session.id, ...nativeIds].some((id) => id.toLowerCase().startsWith(word));
  return words.every((word) => text.includes(word) || startsId(word));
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

export interface LibraryRow<
  Session extends SessionSummary = SessionSummary,
> extends Activity<Session> {
  key: string;
  level: 1;
  /** On the first row of each day, where rows are in the order of time. */
  opens?: { day: number | undefined };
}

export function rowsOf<Session extends SessionSummary>(
  activities: Activity<Session>[],
  sort: string,
): LibraryRow<Session>[] {
  const { compare, byDay } = sortNamed(sort);
  let opens: LibraryRow['opens'];
  return activities.toSorted(compare).map((activity) => {
    const day = activity.last === undefined ? undefined : dayStart(activity.last);
    const isNew = byDay && !(opens && Object.is(opens.day, day));
    if (isNew) opens = { day };
    return { ...activity, key: activity.session.id, level: 1, opens: isNew ? opens : undefined };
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

/** In the order of each one's first session. Namesakes also get the folder or owner above them. */
export function projectsOf(all: Housed[]): Facet[] {
  const projects = [...groupBy(all, ({ home }) => home.project.key).values()].map((members) => ({
    ...(members[0] as Housed).home.project,
    count: members.length,
  }));
  const named = groupBy(projects, ({ name }) => name);
  return projects.map((project) =>
    named.get(project.name)?.length === 1
      ? project
      : { ...project, name: project.path.split('/').slice(-2).join('/') },
  );
}

export const agentsOf = (all: Housed[]): Facet[] =>
  Array.from(
    groupBy(all, ({ session }) => session.agent),
    ([name, { length }]) => ({ key: name, name, count: length }),
  ).sort((a, b) => b.count - a.count);
