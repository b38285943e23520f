/** Runs the commands of "Get the code as it was" with real git, in each shell that is installed. */

import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkoutOf } from '$lib/core/session-files/site';
import { worktreeCommands, type Checkout } from '$lib/core/session-files/worktree';
import { ClaudeLog } from '../../support/claude-log';
import { outgoingOf } from '../../support/outgoing';
import { Agent, env, folderWith, opened, treeIn, type Tree } from './support';

const SHELLS = [
  { shell: 'posix', program: 'sh', flags: ['-c'], launch: 'pwd' },
  { shell: 'powershell', program: 'pwsh', flags: ['-NoProfile', '-Command'], launch: '$PWD.Path' },
] as const;

describe.each(SHELLS)('in $program', { timeout: 60_000 }, ({ shell, program, flags, launch }) => {
  const quiet = { ...env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const withShell = it.skipIf(spawnSync(program, [...flags, 'exit'], { env: quiet }).error);

  function repository(start: Tree) {
    const home = folderWith({});
    const project = folderWith(start, join(home, 'shop'));
    let day = 0;
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: project,
        env: { ...env, GIT_COMMITTER_DATE: new Date(Date.UTC(2026, 0, ++day)).toJSON() },
        encoding: 'utf8',
        stdio: 'pipe',
      });
    const commit = (tree: Tree) => {
      folderWith(tree, project);
      git('add', '-A');
      return git('commit', '-m', 'Work');
    };
    git('init', '-b', 'main');
    commit(start);
    const run = (checkout: Partial<Checkout> & Pick<Checkout, 'site'>) => {
      const all = { name: 'x', deleted: [], hasPatch: false, launch, ...checkout };
      const { stdout, stderr } = spawnSync(program, [...flags, worktreeCommands(all, shell)!], {
        cwd: home,
        env: { ...quiet, HOME: home },
        encoding: 'utf8',
      });
      const folder = stdout.trim().split('\n').at(-1);
      return { folder, stderr, tree: folder && treeIn(folder) };
    };
    const now = () => Date.UTC(2026, 0, day, 12);
    const folders = () => readdirSync(home).filter((name) => !name.startsWith('.'));
    return { home, project, git, commit, run, now, folders };
  }

  withShell('writes a file that git ignored, but none over what the commit holds', async () => {
    const start = { '.gitignore': 'local/\n*.cfg\n', 'a.go': 'one\n', 'z.cfg': 'off\n' };
    const { home, project, commit, run } = repository(start);
    const agent = new Agent(start, new ClaudeLog('session-1', { cwd: project }), project).turn(
      'Go',
    );
    agent.edit('a.go', 'one', '1').edit('z.cfg', 'off', 'on');
    agent.write('b.go', 'b\n').write('local/[a] plan.md', 'plan\n');
    agent.tree['a.go'] += 'mine\n';
    delete agent.write('tmp/debug.go', 'gone\n').tree['tmp/debug.go'];
    agent.run('git add -A && git commit -m Work', undefined, commit(agent.tree));

    const files = await opened(agent.log);
    const where = { node: files.id('1'), mode: 'continue' } as const;
    const work = await checkoutOf(await outgoingOf(files, 'agent'), where);
    writeFileSync(join(home, 'work.zip'), work.content);
    const { tree, stderr } = run({ ...work, zip: '~/work.zip' });
    expect(tree).toEqual(agent.tree);
    expect(stderr).toMatch(/^Preparing worktree.*\n$/);
  });

  withShell.each([
    [
      'the remote’s copy',
      'update-ref refs/remotes/origin/tax tax',
      'reflog expire --expire=all --all',
    ],
    ['the reflog', 'status', 'status'],
  ])('finds the commit of a deleted branch by %s', (_, before, after) => {
    const { project, git, commit, run, now } = repository({ 'a.go': 'main\n' });
    git('checkout', '-b', 'tax');
    commit({ 'a.go': 'then\n' });
    const time = now();
    commit({ 'a.go': 'later\n' });
    for (const command of [before, 'checkout main', 'branch -D tax', after])
      git(...command.split(' '));
    const { tree, stderr } = run({
      site: { folder: project, branch: 'tax', nextCommit: 'abcdef1', time },
    });
    expect(tree).toEqual({ 'a.go': 'then\n' });
    expect(stderr).not.toMatch(/fatal/);
  });

  withShell('takes no commit of the main folder for the deleted branch of a worktree', () => {
    const { project, git, run, now } = repository({ 'a.go': 'main\n' });
    git('worktree', 'add', '-b', 'tax', '../tax');
    const time = now();
    git('worktree', 'remove', '../tax');
    git('branch', '-D', 'tax');
    const { folder, stderr } = run({ site: { folder: project, branch: 'tax', time } });
    expect(folder).toBe('');
    expect(stderr).toMatch(/no commit of that time/);
  });

  withShell('says so, and makes nothing, where there is no commit of that time', () => {
    const { project, run, folders } = repository({ 'a.go': 'main\n' });
    const { folder, stderr } = run({
      site: { folder: project, branch: 'tax', time: Date.UTC(2025, 0, 1) },
    });
    expect([folder, folders()]).toEqual(['', ['shop']]);
    expect(stderr).toMatch(/no commit of that time/);
    expect(stderr).not.toMatch(/fatal/);
  });

  withShell('stops at once in a folder that is no repository', () => {
    const { home, run, now } = repository({ 'a.go': 'main\n' });
    const { folder, stderr } = run({ site: { folder: home, time: now() } });
    expect([folder, stderr.trim().split('\n')]).toEqual(['', [expect.stringMatching(/not a git/)]]);
  });

  withShell('starts from the folder that the user typed', () => {
    const { home, run, now } = repository({ 'a.go': 'main\n' });
    const site = { folder: '/moved/away', branch: 'main', time: now() };
    expect(run({ site, workIn: ' "$HOME/shop" ' }).folder).toBe(join(home, 'shop-fork-x'));
  });
});
