import { describe, expect, test } from 'vitest';
import { findHomes } from '../../../src/lib/core/library/projects';
import { formatWhen, presentState } from '../../../src/lib/core/library/recency';

const homes = (...sessions) =>
  sessions
    .map(Map.prototype.get, findHomes(sessions))
    .map(({ project, worktree = '' }) => `${project.path} > ${worktree}`);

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
      '~/shop > ',
      '~/shopping > ',
      ' > ',
    ]);
  });

  test('a folder that is only dots is no project', () => {
    expect(homes({ folder: '.' }, { folder: '../' })).toEqual([' > ', ' > ']);
  });

  test('a worktree kept elsewhere joins the one project of its name', () => {
    expect(
      homes(
        { folder: '/home/a/.codex/worktrees/9f2c/shop/web' },
        { folder: '/home/a/conductor/workspaces/shop/lisbon' },
        { folder: '/home/a/code/shop' },
        { folder: '/home/a/.cursor/worktrees/blog/x1' },
        { folder: '/home/a/blog' },
        { folder: '/srv/blog' },
      ).toSorted(),
    ).toEqual([
      '/srv/blog > ',
      '~/.cursor/worktrees/blog > x1',
      '~/blog > ',
      '~/code/shop > ',
      '~/code/shop > 9f2c',
      '~/code/shop > lisbon',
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
    expect(found.slice(0, 2)).toEqual(['~/notes > ', '/app > ']);
  });
});

test('a state is shown only while it can be true', () => {
  const at = (state, minutes: number) => presentState({ state, end: 0 }, minutes * 60_000);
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
