import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { agent } from '../../src/lib/core/formats/opencode/agent';
import { launchCommand } from '../../src/lib/core/session-files/commands';
import { archiveOf, fetchCommand } from '../../src/lib/features/import/locations';
import { ClaudeLog } from '../support/claude-log';
import { expectValid, partsOf } from '../support/model-request';
import { readSession, source } from '../support/read';
import { fileAt } from '../support/session-file';
import { openCodeBin } from './install';
import { Machine } from './machine';

const GOAL = 'Now add the tests';
const PIPE_BYTES = 65_536;

it.each([1, 2] as const)(
  'OpenCode %i resumes at a node, its database joins the tree, and the line for another machine exports it',
  async (version) => {
    const machine = new Machine(openCodeBin(version));
    onTestFinished(() => machine.remove());
    const log = new ClaudeLog()
      .prompt('Retry the webhook')
      .run('ls', 'hook.ts')
      .run('cat notes.md', 'A note.\n'.repeat(3000))
      .run('cat more.md', 'A word.\n'.repeat(3000))
      .run('cat rest.md', 'A line.\n'.repeat(3000))
      .reply('It retries.')
      .turn('A later turn');
    const opened = await readSession(String(log));
    const turn = opened.session.nodes.find(({ number }) => number === '1')!;
    const file = await fileAt(opened, turn.id, 'opencode', { goal: GOAL });
    machine.write(`Downloads/${file.name}`, file.content);

    const command = launchCommand({ ...file, folder: machine.project }, 'posix', '~/Downloads');
    const typed = version === 1 ? { after: 'is not valid', text: GOAL } : undefined;
    const { requests } = await machine.run(command, typed);
    const parts = requests.map(partsOf).find((sent) => sent.some(({ kind }) => kind === 'call'))!;
    expectValid(parts);
    const said = parts.map(({ text }) => text).join('\n');
    expect(said).toMatch(new RegExp(`Retry the webhook[^]*hook\\.ts[^]*It retries[^]*${GOAL}`));
    expect(said).not.toContain('A later turn');

    const paths = ['', '-wal'].map((ending) =>
      join(machine.home, `.local/share/opencode/opencode.db${ending}`),
    );
    await opened.library.import(
      paths.filter(existsSync).map((path) => source(readFileSync(path), path)),
    );
    const [after, ...others] = await opened.library.sessions();
    expect(others).toEqual([]);
    expect(after.session.nodes.filter(({ kind, aside }) => kind === 'turn' && aside)).toMatchObject(
      [{ parent: turn.id, aside: 'explored' }],
    );

    // This stands in for a connection that is slower than OpenCode writes.
    const ssh = 'ssh() { sh -c "$2" | (sleep 15; cat); }';
    const [id] = after.session.summary.nativeIds.filter((each) => each.startsWith('ses_'));
    const line = fetchCommand(agent, 'ssh')
      .replace('SESSION', id)
      .replace('session ', version === 1 ? '' : 'session ');
    await machine.execute(`${ssh}; ${line}`);
    const fetched = readFileSync(join(machine.home, archiveOf(agent)), 'utf8');
    expect(fetched.length).toBeGreaterThan(PIPE_BYTES);
    expect(await readSession(fetched)).toMatchObject({
      outcomes: [{ problems: [] }],
      session: { summary: { stats: { toolCalls: 4 } } },
    });
  },
);
