import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { PriceList } from '$lib/core/cost/price-list';
import { standUp } from '$lib/core/export/stand-up';
import { activityOf, totalsOf, wasActive } from '$lib/core/library/activity';
import { chartOf } from '$lib/core/library/chart';
import { filterSessions, openingPeriod, projectsOf, rowsOf } from '$lib/core/library/listing';
import { dayStart, rangeOf } from '$lib/core/library/periods';
import { findHomes, homeAlone } from '$lib/core/library/projects';
import { needsOwner, progressOf } from '$lib/core/library/unfinished';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

const MINUTE = 60_000;
/** Each call of a `ClaudeLog` then costs $1. */
const prices = new PriceList(undefined, { 'claude-test': { input: 1000, output: 0 } });
const june = (day: number) => new Date(2026, 5, day).getTime();
const days = (first: number, last = first) => ({ from: june(first), until: june(last + 1) });
const within = (session, range) => activityOf(session, homeAlone(session), range, prices);
const row = (id: string, more = {}) => ({
  ...{ id, title: id, nativeIds: [], agent: 'Pi', stats: { prompts: 1 }, bill: { spends: [] } },
  ...more,
});
const housed = (sessions) =>
  Array.from(findHomes(sessions), ([session, home]) => ({ session, home }));

describe('a session that spans days, in a zone off the whole hour', () => {
  let summary;
  beforeAll(async () => {
    vi.stubEnv('TZ', 'Asia/Kolkata');
    const at = (time: string) => ({ timestamp: new Date(`2026-06-${time}+05:30`).toISOString() });
    const log = new ClaudeLog()
      .prompt('Late work', at('01T23:50'))
      .reply('Half done.', at('01T23:54'))
      .prompt('Go on', at('01T23:56'))
      .reply('Done.', at('02T00:06'))
      .prompt('Once more', at('05T10:00'))
      .reply('Done again.', at('05T10:01'));
    summary = (await readSession(String(log))).session.summary;
  });
  afterAll(() => void vi.unstubAllEnvs());

  test('gives each local day its own time and cost', () => {
    const parts = [1, 2, 5].map((day) => within(summary, days(day)));
    expect(parts.map(({ workedMs, cost }) => [workedMs / MINUTE, cost.usd])).toEqual([
      [8, 1],
      [6, 1],
      [1, 1],
    ]);
    expect(summary.workedMs).toBe(15 * MINUTE);
    expect(wasActive(summary, days(3, 4))).toBe(false);
  });

  test('is drawn on each of its days, and counted once', () => {
    const chart = (measure) => chartOf([within(summary, {})], {}, measure, 'model');
    expect(chart('cost').bars.map(({ total }) => total)).toEqual([1, 1, 0, 0, 1]);
    expect(chart('sessions').bars.map(({ total }) => total)).toEqual([1, 1, 0, 0, 1]);
    expect(chart('sessions').series).toEqual([{ name: 'claude-test', total: 1 }]);
  });
});

test('a week with a change of the clocks still has seven days', () => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  const range = rangeOf('week', new Date(2026, 2, 31, 12).getTime());
  const { bars } = chartOf([], range, 'cost', 'agent');
  expect(bars.map(({ from, until }) => (until - from) / 60 / MINUTE)).toEqual([
    24, 24, 24, 24, 23, 24, 24,
  ]);
  vi.unstubAllEnvs();
});

test('totals count a pull request once, and say what they leave out', () => {
  const marks = { pullRequests: [{ number: 7, url: 'https://example.com/pull/7' }] };
  const logged = { spends: [], loggedUsd: 3 };
  const sessions = [
    row('a', { marks, bill: logged }),
    row('b', { marks, bill: undefined }),
    row('c', { format: 'share', bill: logged }),
  ];
  expect(totalsOf(sessions.map((session) => within(session, {})))).toMatchObject({
    ...{ sessions: 3, pullRequests: 1, incomplete: 1, shared: 1 },
    cost: { usd: 3, gaps: ['split'] },
  });
});

test('small series are summed, and a clock at 1970 does not flood the chart', () => {
  const sessions = [1, ...[1, 2, 3, 4, 5, 6].map(june)].map((time, n) =>
    row(`${n}`, { agent: `Agent ${n}`, start: time, end: time, work: [{ time, ms: n + 1 }] }),
  );
  const chart = chartOf(
    sessions.map((session) => within(session, {})),
    {},
    'workedMs',
    'agent',
  );
  expect([chart.unit, chart.bars.length, chart.series.at(-1)]).toEqual([
    'month',
    62,
    { name: 'Other', total: 5 },
  ]);
});

describe('the listing', () => {
  const all = housed([
    row('task 10', { folder: '/shop', start: june(1), end: june(9), nativeIds: ['7F3a-1'] }),
    row('task 9', { folder: '/blog', start: june(2), end: june(2), agent: 'Codex' }),
    row('other', { folder: '/shop/.worktrees/tax', branch: 'feat/vat' }),
  ]);
  const ids = (list) => list.map(({ session }) => session.id);

  test.each([
    [{ text: '7f3' }, ['task 10']],
    [{ text: 'f3a' }, []],
    [{ text: 'VAT shop' }, ['other']],
    [{ agent: 'Codex' }, ['task 9']],
    [{ project: '/shop' }, ['task 10', 'other']],
  ])('filters by %o', (filters, expected) => {
    expect(ids(filterSessions(all, { text: '', ...filters }))).toEqual(expected);
  });

  test('sorts names by their numbers, and undated sessions last', () => {
    const rows = (sort) =>
      rowsOf(
        all.map(({ session }) => within(session, {})),
        sort,
      );
    expect(rows('title').map(({ key }) => key)).toEqual(['other', 'task 9', 'task 10']);
    expect(rows('oldest').map(({ key }) => key)).toEqual(['task 9', 'task 10', 'other']);
    expect(rows('recent').map(({ opens }) => opens)).toEqual([
      { day: june(9) },
      { day: june(2) },
      { day: undefined },
    ]);
  });

  test('tells two projects of one name apart', () => {
    const twins = housed([row('a', { folder: '/work/app' }), row('b', { folder: '/play/app' })]);
    expect(projectsOf(twins).map(({ name }) => name)).toEqual(['work/app', 'play/app']);
    const deep = ['/work/a/app', '/play/a/app', '/b/app', '/app'];
    expect(
      projectsOf(housed(deep.map((folder) => row(folder, { folder })))).map(({ name }) => name),
    ).toEqual(['work/a/app', 'play/a/app', 'b/app', '/app']);
  });

  test('one path under the home folders of two machines is one project', () => {
    const folders = ['/home/kim/src/app', '/Users/kim/src/app'];
    expect(projectsOf(housed(folders.map((folder) => row(folder, { folder }))))).toMatchObject([
      { name: 'app', path: '~/src/app', count: 2 },
    ]);
  });

  test('opens on the shortest period that has sessions, and on all of a small library', () => {
    const many = housed(Array.from({ length: 40 }, (_, n) => row(`${n}`, { end: june(1) })));
    const later = (count) => dayStart(june(1), count);
    expect([6, 7, 30].map((count) => openingPeriod(many, later(count)))).toEqual([
      'week',
      'month',
      'all',
    ]);
    expect(openingPeriod(many.slice(0, 5), later(1))).toBe('all');
  });
});

test('a dismissal lasts until the session changes, and a working agent needs nobody', async () => {
  const log = new ClaudeLog().prompt('Build it').call('Bash', { command: 'make' });
  const read = async () => (await readSession(String(log))).session.summary;
  const first = await read();
  const dismissed = { [first.id]: progressOf(first) };
  expect(needsOwner(first, {}, first.end + MINUTE)).toBeUndefined();
  expect(needsOwner(first, {}, june(9))).toMatchObject({ reason: 'stopped' });
  expect(needsOwner(first, dismissed, june(9))).toBeUndefined();
  log.result('ok').call('Bash', { command: 'make install' });
  expect(needsOwner(await read(), dismissed, june(9))).toMatchObject({ reason: 'stopped' });
});

test('the stand-up tells only the period, and keeps a log’s text as text', () => {
  const pullRequests = [
    { number: 4, title: 'Earlier', time: june(1) },
    { number: 5, title: 'Round <b>once</b>', url: 'https://example.com/pull/5', time: june(2) },
    { number: 6, url: 'https://example.com/)![x](y', time: june(2) },
  ];
  const session = row('Fix *totals*', {
    ...{ folder: '/shop/.worktrees/1', start: june(1), end: june(2), marks: { pullRequests } },
    work: [1, 2].map((day) => ({ time: june(day), ms: 20 * MINUTE })),
    unfinished: { reason: 'question', text: 'Asks: Merge it?' },
  });
  expect(
    standUp([session], { range: days(2) })
      .markdown.split('\n')
      .slice(2),
  ).toEqual([
    '1 session · 20 min of work · 2 pull requests',
    '',
    '### shop',
    '',
    '- **Fix \\*totals\\*** (20 min)',
    '  - [PR #5](https://example.com/pull/5): Round \\<b>once\\</b>',
    '  - PR #6',
    '  - Unfinished: Asks: Merge it?',
    '',
  ]);
});
