import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { AGENTS } from '$lib/core/formats/agents';
import { FORMATS } from '$lib/core/formats/registry';
import { archiveOf, canBeFollowed, fetchCommand, logFolder } from '$lib/features/import/locations';
import { readSession, sourceAt } from '../../support/read';
import { fixture } from '../formats/support';

/** By agent: where it keeps a log, and a fixture to put there. */
const LOGS: Record<string, [string, string]> = {
  Antigravity: [
    '.gemini/antigravity-cli/brain/c/.system_generated/logs/transcript.jsonl',
    'antigravity/transcript.jsonl',
  ],
  'Claude Code': ['.claude/projects/my shop/s.jsonl', 'claude-code/session.jsonl'],
  Codex: ['.codex/sessions/2026/06/01/rollout.jsonl', 'codex/wrapped.jsonl'],
  'Copilot Chat': [
    '.config/Code/User/workspaceStorage/a1/chatSessions/s.jsonl',
    'copilot-vscode/changes.jsonl',
  ],
  'Copilot CLI': ['.copilot/session-state/s/events.jsonl', 'copilot-cli/events.jsonl'],
  Cursor: ['.cursor/projects/home-dev-shop/agent-transcripts/s/s.jsonl', 'cursor/transcript.jsonl'],
  'Gemini CLI': ['.gemini/tmp/shop/chats/session-1.jsonl', 'gemini/changes.jsonl'],
  Pi: ['.pi/agent/sessions/shop/s.jsonl', 'pi/tree.jsonl'],
};
const SIGN_IN_FILES = `.claude/.credentials.json .codex/auth.json .pi/agent/auth.json
  .gemini/oauth_creds.json .gemini/antigravity-cli/antigravity-oauth-token .copilot/config.json
  .cursor/projects/home-dev-shop/mcp-auth.json .config/Code/User/workspaceStorage/a1/state.vscdb
  .local/share/opencode/auth.json`.split(/\s+/);
/** Each stands in for its program, and runs the script here with the other machine's home folder. */
const STAND_INS = { ssh: 'sh -c "$2"', docker: 'shift 2; "$@"', wsl: 'shift; "$@"' };

const root = mkdtempSync(join(tmpdir(), 'coppice-remote-'));
afterAll(() => rmSync(root, { recursive: true }));

function write(path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text, { mode: 0o700 });
}
for (const [path, name] of Object.values(LOGS)) write(`home/${path}`, fixture(name));
for (const path of SIGN_IN_FILES) write(`home/${path}`, '{"token":"private words"}');
for (const [name, script] of Object.entries(STAND_INS))
  write(`bin/${name}`, `#!/bin/sh\nexport HOME='${root}/home'\n${script}\n`);

const agentNamed = (name: string) => AGENTS.find((agent) => agent.name === name)!;

it.each(Object.keys(LOGS))('the line for %s packs its log and nothing else', async (name) => {
  const agent = agentNamed(name);
  const options = {
    cwd: root,
    env: { PATH: `${root}/bin:/usr/bin:/bin` },
    encoding: 'utf8',
  } as const;
  for (const remote of ['ssh', 'container', 'wsl'] as const) {
    execFileSync('sh', ['-c', fetchCommand(agent, remote)], options);
    expect(execFileSync('tar', ['tzf', archiveOf(agent)], options).trim()).toBe(LOGS[name]![0]);
  }
  const { session } = await readSession([sourceAt(join(root, archiveOf(agent)), archiveOf(agent))]);
  expect(session.summary.agent).toBe(name);
});

it('lists only agents that a format reads', () => {
  const read = FORMATS.map(({ agent }) => agent);
  expect(AGENTS.filter(({ name }) => !read.includes(name))).toEqual([]);
});

it('offers to follow only folders that Chromium allows', () => {
  const [chat, cli] = [agentNamed('Copilot Chat'), agentNamed('Copilot CLI')];
  for (const system of ['mac', 'linux', 'windows'] as const)
    expect([canBeFollowed(chat, system), canBeFollowed(cli, system)]).toEqual([false, true]);
  expect(logFolder(cli, 'windows')).toBe('%USERPROFILE%\\.copilot\\session-state');
  expect(logFolder(chat, 'mac')).toMatch(/^~\/Library\//);
});
