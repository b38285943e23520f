import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { AGENTS } from '../../src/lib/core/formats/agents';
import { FORMATS } from '../../src/lib/core/formats/registry';
import { historyOf } from '../../src/lib/core/model/session';
import { TARGETS, type Target } from '../../src/lib/core/session-files/agents';
import { launchCommand, tipCommands } from '../../src/lib/core/session-files/commands';
import { siteOf } from '../../src/lib/core/session-files/site';
import { ClaudeLog } from '../support/claude-log';
import { expectHistory, expectValid, partsOf } from '../support/model-request';
import { readSession, source } from '../support/read';
import { fileAt, requestAt } from '../support/session-file';
import { Machine } from './machine';

const GOAL = `say "hi" to $HOME's \`friends\`; --help`;

type Opened = Awaited<ReturnType<typeof readSession>>;

const test = it.extend<{ machine: Machine }>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
  machine: async ({}, use) => {
    const machine = new Machine();
    await use(machine);
    machine.remove();
  },
});

/** The log as if it had been written in the machine's project. */
async function openOn(machine: Machine, log: string) {
  const { folder } = (await readSession(log)).session.summary;
  return readSession(folder ? log.replaceAll(folder, machine.project) : log);
}

/** Runs a command, and gives what the model received in the call that ends with `prompt`. */
async function run(machine: Machine, command: string, prompt: string) {
  const { log, reply, requests } = await machine.run(command);
  const calls = requests
    .map(partsOf)
    .filter((parts) => parts.some(({ kind }) => kind === 'assistant'));
  const parts = calls[0] ?? [];
  expectValid(parts);
  const ending = parts.slice(parts.findLastIndex(({ kind }) => kind === 'assistant') + 1);
  expect(ending.map(({ text }) => text).join('\n')).toContain(prompt);
  return { parts, log, reply };
}

async function launch(machine: Machine, opened: Opened, ...asked: [string, Target, object]) {
  const file = await fileAt(opened, ...asked);
  machine.write(`Downloads/${file.name}`, file.content);
  const command = launchCommand({ ...file, folder: machine.project }, 'posix', '~/Downloads');
  return run(machine, command, file.prompt!);
}

/** Imports the agent's log, which must add one turn and no copy of the history. */
async function importBack({ library, session: before }: Opened, log: string) {
  await library.import([source(log)]);
  const [after, ...others] = await library.sessions();
  expect(others).toEqual([]);
  const added = after!.session.nodes.filter(
    ({ id, kind }) => kind === 'turn' && !before.spans.has(id),
  );
  expect(added).toMatchObject([{ aside: 'explored' }]);
  expect(after!.session.summary.stats.toolCalls).toBe(before.summary.stats.toolCalls);
  return { ...after!, turn: added[0]! };
}

/** A node with a call in its history where there is one, and with later events and other branches. */
function middleOf({ session }: Opened) {
  const inner = [...session.spans.values()].filter(
    ({ node, last }) => ['turn', 'work', 'topic'].includes(node.kind) && !node.tip && last,
  );
  const turns = inner.filter(({ node }) => node.kind === 'turn');
  return turns.at(-1) ?? inner[Math.floor((inner.length - 1) / 2)]!;
}

// OpenCode keeps no log files, and has a test of its own.
const targets = Object.keys(TARGETS).filter((target) => target !== 'opencode') as Target[];

describe.concurrent.each(targets)('%s', (target) => {
  const logs = FORMATS.flatMap(({ id }) =>
    readdirSync(`tests/fixtures/logs/${id}`).map((name) => `${id}/${name}`),
  );

  test.for(logs)('resumes %s at a node', async (name, { machine }) => {
    const opened = await openOn(machine, readFileSync(`tests/fixtures/logs/${name}`, 'utf8'));
    const { node, last } = middleOf(opened);
    const { parts, log } = await launch(machine, opened, node.id, target, { goal: GOAL });
    await expectHistory(parts, opened, historyOf(last));
    const { session, turn } = await importBack(opened, log);
    let before = session.spans.get(turn.id)!.prompt!.before;
    while (before && before.thread.id !== last!.thread.id) before = before.before;
    expect(before?.entry.id).toBe(last!.entry.id);
  });

  test('explores an option, then resumes and forks that session by its id', async ({ machine }) => {
    const options = [{ label: 'Postgres' }, { label: '-rf ‘Redis’ $(exit)' }];
    const original = new ClaudeLog()
      .prompt('Make the webhook safe to retry')
      .call('AskUserQuestion', { questions: [{ question: 'Where to store events?', options }] })
      .result('Answered', { details: { answers: { 'Where to store events?': 'Postgres' } } })
      .reply('The table is in place.');
    // It stays in a folder that is not the project's, as when the user goes on in a worktree.
    const opened = await readSession(String(original));
    const option = opened.session.nodes.findLast(({ kind }) => kind === 'option')!;
    const explore = { answer: option.label, option: option.id, planOnly: true };
    const first = await launch(machine, opened, option.id, target, { explore });
    await expectHistory(first.parts, opened, historyOf(opened.session.spans.get(option.id)!.last));
    const { session, turn } = await importBack(opened, first.log);
    expect(turn.parent).toBe(option.id);

    const own = tipCommands(siteOf(session, requestAt(turn.id)), 'posix', AGENTS)!;
    for (const command of [own.fork, own.resume]) {
      const { parts } = await run(machine, `${command} 'Go on'`, 'Go on');
      expect(parts).toContainEqual({ kind: 'assistant', text: first.reply });
    }
  });
});
