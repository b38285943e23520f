import { describe, expect, test } from 'vitest';
import {
  filterSessions,
  groupedRows,
  sortSessions,
  type Listed,
} from '../../../src/lib/core/library/listing';
import { findHomes } from '../../../src/lib/core/library/projects';
import { formatWhen, presentState } from '../../../src/lib/core/library/recency';

const homes = (...sessions: Partial<Listed>[]) =>
  [...findHomes(sessions).values()].map(
    ({ project, checkout }) => `${project.path} > ${checkout.name}`,
  );

describe('projects', () => {
  test('worktrees and subfolders belong to their repository', () => {
    expect(
      homes(
        { folder: '/home/a/shop/.claude/worktrees/tax/src' },
        { folder: '/home/a/shop/.git/wt/docs/intro', branch: 'docs/intro' },
        { folder: '/home/a/shop/.worktrees/1' },
        { folder: '/home/a/shop.worktrees/two' },
        { folder: '/home/a/shop/web/' },
        { folder: '/home/a/shopping' },
        {},
      ),
    ).toEqual([
      '~/shop > tax',
      '~/shop > docs/intro',
      '~/shop > 1',
      '~/shop > two',
      '~/shop > ~/shop/web',
      '~/shopping > ~/shopping',
      ' > No folder',
    ]);
  });

  test('a remote is one project however it is spelled, and is lent within its folder', () => {
    const found = findHomes([
      { folder: '/a/shop', repository: 'git@example.com:Team/shop.git' },
      { folder: '/b/clone', repository: 'https://user@example.com/team/shop/' },
      { folder: 'D:\\Shop', repository: 'ssh://git@example.com:22/team/shop.git' },
      { folder: '/a/shop/.claude/worktrees/x' },
      { folder: '/a/shop/src' },
      { folder: '\\\\?\\d:\\shop\\.claude\\worktrees\\y' },
    ]);
    expect(new Set([...found.values()].map(({ project }) => project.key))).toEqual(
      new Set(['example.com/team/shop']),
    );
  });

  test('a home folder, or one that held two repositories, lends nothing', () => {
    const found = homes(
      { folder: '/home/a/notes' },
      { folder: '/app' },
      { folder: '/home/a', repository: 'https://example.com/a/dotfiles' },
      { folder: '/app', repository: 'https://example.com/a/one' },
      { folder: '/app', repository: 'https://example.com/a/two' },
    );
    expect(found.slice(0, 2)).toEqual(['~/notes > ~/notes', '/app > /app']);
  });
});

describe('the listing', () => {
  const session = (id: string, more: Partial<Listed>) =>
    ({
      id,
      title: id,
      nativeIds: [],
      agent: 'Pi',
      starred: false,
      stats: { prompts: 1 },
      ...more,
    }) as Listed;
  const shelve = (sessions: Listed[]) =>
    Array.from(findHomes(sessions), ([session, home]) => ({ session, home }));
  const all = shelve([
    session('task 10', { folder: '/shop', start: 50, end: 90, nativeIds: ['7F3a-1'] }),
    session('task 9', { folder: '/blog', start: 10, end: 20, agent: 'Codex', starred: true }),
    session('other', { folder: '/shop/.worktrees/tax', branch: 'feat/vat' }),
  ]);
  const ids = (list: typeof all) => list.map(({ session }) => session.id);

  test.each([
    [{ text: '7f3' }, ['task 10']],
    [{ text: 'f3a' }, []],
    [{ text: 'VAT shop' }, ['other']],
    [{ agent: 'Codex' }, ['task 9']],
    [{ project: '/shop' }, ['task 10', 'other']],
    [{ from: 60, until: 70 }, ['task 10']],
    [{ starred: true }, ['task 9']],
  ])('filters by %o', (filters, expected) => {
    expect(ids(filterSessions(all, { text: '', starred: false, ...filters }))).toEqual(expected);
  });

  test('sorts names by their numbers, and undated sessions last', () => {
    expect(ids(sortSessions(all, 'title'))).toEqual(['other', 'task 9', 'task 10']);
    expect(ids(sortSessions(all, 'oldest'))).toEqual(['task 9', 'task 10', 'other']);
  });

  test('divides a project only where it has several checkouts', () => {
    const rows = groupedRows(all, { closed: new Set(), whole: new Set() });
    expect(rows.map(({ kind, level }) => `${kind} ${level}`).join()).toBe(
      'project 1,checkout 2,session 3,checkout 2,session 3,project 1,session 2',
    );
  });

  test('shows the start of a busy project, and nothing of a closed one', () => {
    const busy = shelve(Array.from({ length: 20 }, (_, n) => session(`${n}`, { folder: '/busy' })));
    const rows = (whole: string[]) =>
      groupedRows([...all, ...busy], {
        closed: new Set(['/shop', '/blog']),
        whole: new Set(whole),
      });
    expect(rows([])).toHaveLength(3 + 8 + 1);
    expect(rows([]).at(-1)).toMatchObject({ kind: 'more', sessions: { length: 12 } });
    expect(rows(['/busy'])).toHaveLength(3 + 20);
  });
});

test('a state is shown only while it can be true', () => {
  const at = (state: Listed['state'], minutes: number) =>
    presentState({ state, end: 0 }, minutes * 60_000);
  expect([at('working', 2), at('waiting', 120), at('finished', 30)]).toEqual([
    'working',
    'waiting',
    'finished',
  ]);
  expect([
    at('working', 60),
    at('waiting', 3000),
    at('finished', 120),
    at('working', -600),
  ]).toEqual(Array(4).fill(undefined));
});

test('a time out of range is left blank', () => {
  expect([formatWhen(1e18, 0), formatWhen(undefined, 0), formatWhen(0, 300_000)]).toEqual([
    '',
    '',
    '5 min ago',
  ]);
});
