import { groupBy } from '../model/groups';
import type { SessionSummary } from '../model/summary';
import type { Home } from './projects';

export interface Listed extends SessionSummary {
  starred: boolean;
}

export interface Shelved {
  session: Listed;
  home: Home;
}

export interface LibraryFilters {
  /** Words of the title, folder, branch or model, or the start of an id. */
  text: string;
  agent?: string;
  project?: string;
  /** Sessions that were active between these times. */
  from?: number;
  until?: number;
  starred: boolean;
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare;
const lengthOf = ({ workedMs = 0 }: Listed): number => workedMs;

export const SORTS: { id: string; label: string; compare: (a: Listed, b: Listed) => number }[] = [
  { id: 'recent', label: 'Newest first', compare: (a, b) => (b.end ?? 0) - (a.end ?? 0) },
  {
    id: 'oldest',
    label: 'Oldest first',
    compare: (a, b) => (a.end ?? Infinity) - (b.end ?? Infinity),
  },
  { id: 'title', label: 'By name', compare: (a, b) => byName(a.title, b.title) },
  { id: 'prompts', label: 'Most prompts', compare: (a, b) => b.stats.prompts - a.stats.prompts },
  { id: 'calls', label: 'Most calls', compare: (a, b) => b.stats.toolCalls - a.stats.toolCalls },
  { id: 'length', label: 'Longest', compare: (a, b) => lengthOf(b) - lengthOf(a) },
];

function hasWords({ session, home }: Shelved, words: string[]): boolean {
  const { title, folder, branch, model, agent, nativeIds } = session;
  const text = [title, folder, branch, model, agent, home.project.path].join('\n').toLowerCase();
  const startsId = (word: string): boolean =>
    [session.id, ...nativeIds].some((id) => id.toLowerCase().startsWith(word));
  return words.every((word) => text.includes(word) || startsId(word));
}

export function filterSessions(all: Shelved[], filters: LibraryFilters): Shelved[] {
  const { agent, project, from, until, starred } = filters;
  const words = filters.text.toLowerCase().split(/\s+/).filter(Boolean);
  return all.filter(
    ({ session, home }) =>
      (agent === undefined || session.agent === agent) &&
      (project === undefined || home.project.key === project) &&
      (from === undefined || (session.end ?? -Infinity) >= from) &&
      (until === undefined || (session.start ?? Infinity) < until) &&
      (!starred || session.starred) &&
      (!words.length || hasWords({ session, home }, words)),
  );
}

export function sortSessions(sessions: Shelved[], sort: string): Shelved[] {
  const compare = SORTS.find(({ id }) => id === sort)?.compare;
  return compare ? sessions.toSorted((a, b) => compare(a.session, b.session)) : sessions;
}

/** `sessions` is all that the row stands for, shown or not. */
export type LibraryRow = { key: string; level: number; sessions: Listed[]; home: Home } & (
  | { kind: 'session'; session: Listed }
  | { kind: 'project'; expanded: boolean }
  | { kind: 'checkout' | 'more' }
);

export interface Folds {
  closed: ReadonlySet<string>;
  /** Projects that show all their sessions. */
  whole: ReadonlySet<string> | 'all';
}

/** So that one busy project does not push the others off the screen. */
const FIRST_SESSIONS = 8;

const sessionsOf = (group: Shelved[]): Listed[] => group.map(({ session }) => session);

export const sessionRow = ({ session, home }: Shelved, level = 1): LibraryRow => ({
  kind: 'session',
  key: session.id,
  level,
  sessions: [session],
  session,
  home,
});

/** Groups stand in the order of their first session. */
export function groupedRows(sorted: Shelved[], { closed, whole }: Folds): LibraryRow[] {
  const rows: LibraryRow[] = [];
  const checkoutOf = ({ home }: Shelved): string => home.checkout.key;
  const projects = groupBy(sorted, ({ home }) => home.project.key);
  for (const [project, members] of projects) {
    const [{ home }] = members as [Shelved];
    const expanded = !closed.has(project);
    const sessions = sessionsOf(members);
    rows.push({ kind: 'project', key: `project ${project}`, level: 1, sessions, home, expanded });
    if (!expanded) continue;
    const showsAll =
      whole === 'all' ||
      whole.has(project) ||
      projects.size === 1 ||
      members.length <= FIRST_SESSIONS + 1;
    const shown = showsAll ? members : members.slice(0, FIRST_SESSIONS);
    const checkouts = groupBy(members, checkoutOf);
    const isDivided = checkouts.size > 1 || home.checkout.isWorktree;
    for (const [checkout, group] of groupBy(shown, checkoutOf)) {
      const [{ home }] = group as [Shelved];
      const key = `checkout ${project} ${checkout}`;
      const sessions = sessionsOf(checkouts.get(checkout) ?? []);
      if (isDivided) rows.push({ kind: 'checkout', key, level: 2, sessions, home });
      for (const member of group) rows.push(sessionRow(member, isDivided ? 3 : 2));
    }
    if (!showsAll) {
      const rest = sessions.slice(FIRST_SESSIONS);
      rows.push({ kind: 'more', key: `more ${project}`, level: 2, sessions: rest, home });
    }
  }
  return rows;
}
