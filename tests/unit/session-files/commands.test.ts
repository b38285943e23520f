import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { AGENTS } from '$lib/core/formats/agents';
import { launchCommand, tipCommands } from '../../../src/lib/core/session-files/commands';
import type { Launch } from '../../../src/lib/core/session-files/session-file';
import { siteOf } from '../../../src/lib/core/session-files/site';
import { worktreeCommands } from '../../../src/lib/core/session-files/worktree';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';
import { requestAt } from '../../support/session-file';

const HOSTILE = [
  `a b'c`,
  '$(echo no) `echo no` $HOME',
  '‘; echo no; ’‚‛“',
  '-x & | > [a]* !! #%',
  'end\\',
];
const ID = '0199aaaa-bbbb-4ccc-8ddd-eeeeffff0000';
const launch: Launch = { target: 'pi', name: 'a.jsonl', id: ID, planOnly: false };

const home = realpathSync(mkdtempSync(join(tmpdir(), 'coppice a b-')));
afterAll(() => rmSync(home, { recursive: true }));
for (const folder of ['bin', 'Downloads']) mkdirSync(join(home, folder));
for (const agent of ['claude', 'pi', 'codex'])
  writeFileSync(join(home, 'bin', agent), `#!/bin/sh\nprintf '%s\\n' "$(pwd -P)" "$@"`, {
    mode: 0o755,
  });
const env = {
  HOME: home,
  PATH: `${home}/bin:${process.env.PATH}`,
  POWERSHELL_TELEMETRY_OPTOUT: '1',
};

const PROGRAMS = { posix: 'sh', powershell: 'pwsh' };

describe.each(['posix', 'powershell'] as const)('in %s', (shell) => {
  const run = (command: string) =>
    spawnSync(PROGRAMS[shell], ['-c', command], { env, cwd: home, encoding: 'utf8' });
  const withShell = it.skipIf(run('exit').error);
  // PowerShell reads a backslash in a path as a separator on every system.
  const inName = (text: string) => join(home, shell === 'posix' ? text : text.replace('\\', ''));

  withShell.each(HOSTILE)('%s stays text in a folder and a prompt', (text) => {
    const folder = inName(text);
    mkdirSync(folder, { recursive: true });
    const { stdout } = run(
      launchCommand({ ...launch, folder, prompt: `Do: ${text}\nnow` }, shell, '~/Downloads/'),
    );
    expect(stdout.split('\n')).toEqual([
      folder,
      '--fork',
      `${home}/Downloads/a.jsonl`,
      `Do: ${text} now`,
      '',
    ]);
  });

  withShell('starts no agent where the folder is gone', () => {
    expect(run(launchCommand({ ...launch, folder: `${home}/gone` }, shell, '~')).stdout).toBe('');
  });

  withShell('moves a file to Codex once, and never over the work that followed', () => {
    const name = `rollout-2026-06-01T09-00-00-${shell}.jsonl`;
    writeFileSync(join(home, 'Downloads', name), '');
    const command = launchCommand(
      { ...launch, target: 'codex', name, planOnly: true },
      shell,
      '~/Downloads',
    );
    expect(run(command).stdout).toBe(`${home}\nresume\n${ID}\n--cd\n.\n--sandbox\nread-only\n`);
    expect(run(command).stdout).toBe('');
    expect(existsSync(join(home, '.codex/sessions/2026/06/01', name))).toBe(true);
  });

  withShell('adds a worktree at the commit seen, or at the one of that time', () => {
    const folder = join(home, `-it’s ${shell}`);
    mkdirSync(folder);
    const git = (date: string, ...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: folder,
        env: { ...env, GIT_COMMITTER_DATE: `${date}T00:00:00Z` },
        encoding: 'utf8',
      }).trim();
    git('2026-01-01', 'init', '-b', 'feat/a');
    const commits = ['2026-01-01', '2026-02-01', '2026-03-01'].map((date) => {
      git(date, 'commit', '--allow-empty', '-m', date);
      return git(date, 'rev-parse', 'HEAD');
    });
    const time = Date.UTC(2026, 1, 15);
    [{ commit: commits[0] }, { branch: 'feat/a' }, { branch: '-x "$(', commit: '--force' }].forEach(
      (site, index) => {
        expect(
          run(
            worktreeCommands(
              { site: { folder, time, ...site }, name: `7.${index}`, deleted: [], hasPatch: false },
              shell,
            )!,
          ).status,
        ).toBe(0);
        expect(git('2026-04-01', 'rev-parse', `fork-7-${index}`)).toBe(commits[Math.min(index, 1)]);
      },
    );
    const tooEarly = { folder, time: Date.UTC(2025, 0, 1) };
    run(worktreeCommands({ site: tooEarly, name: '8', deleted: [], hasPatch: false }, shell)!);
    expect(git('2026-04-01', 'branch', '--list', 'fork-8')).toBe('');
  });
});

it('doubles PowerShell’s five single quotes, and hands on no double quote', () => {
  expect(
    launchCommand({ ...launch, folder: `C:\\'‘’‚‛`, prompt: 'a" --yolo' }, 'powershell', '~'),
  ).toBe(
    `Set-Location -LiteralPath 'C:\\''‘‘’’‚‚‛‛' -ErrorAction Stop; pi --fork ($HOME + '/a.jsonl') 'a'' --yolo'`,
  );
});

it.each([
  '-',
  '--help',
  'shop',
  '\\\\host\\share',
  '//host/share',
  '/a\x03b',
  '/a\nb',
  '/home/[REDACTED:user#1]',
])('does not enter %j', (folder) =>
  expect(launchCommand({ ...launch, folder }, 'posix', '/tmp')).toBe('pi --fork /tmp/a.jsonl'),
);

it('gives the agent’s own commands only where its session ends', async () => {
  const log = new ClaudeLog(ID).turn('One');
  const fork = log.last;
  log.turn('Dropped').from(fork).turn('Three').prompt('<command-name>/exit</command-name>');
  const { session } = await readSession(String(log));
  const at = (number?: string, mode: 'continue' | 'fork' = 'continue') =>
    tipCommands(
      siteOf(
        session,
        requestAt(session.nodes.find((node) => node.number === number)!.id, { mode }),
      ),
      'posix',
      AGENTS,
    );
  const resume = `cd /home/dev/shop && claude --resume ${ID}`;
  expect([at(), at('3')]).toEqual(Array(2).fill({ resume, fork: `${resume} --fork-session` }));
  expect([at('1'), at('2'), at('3', 'fork')]).toEqual([undefined, undefined, undefined]);
});

it('takes no id that is more than a word, and knows that Gemini cannot fork', () => {
  const withId = (id: string) => tipCommands({ tip: { name: 'Gemini CLI', id } }, 'posix', AGENTS);
  expect(withId(ID)).toEqual({ resume: `gemini --resume ${ID}` });
  for (const id of ['--yolo', 'a;b', '../a', 'a\n']) expect(withId(id)).toBeUndefined();
});

it.each([
  ['Copilot CLI', 'copilot --resume a1'],
  ['Cursor', 'cursor-agent --resume a1'],
  ['Antigravity', 'agy --conversation a1'],
  ['OpenCode', 'opencode --session a1'],
  ['Copilot Chat', undefined],
])('resumes a session of %s with %s', (name, command) => {
  expect(tipCommands({ tip: { name, id: 'a1' } }, 'posix', AGENTS)?.resume).toBe(command);
});
