import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import type { ClaudeLog } from '../../support/claude-log';
import { eventsOf, start } from './support';

const FILE = '/tmp/tasks/b1.output';
const TEXT = 'Tests  3 passed (3)';

const begun = (command = 'npm test | tail -5') =>
  start()
    .call('Bash', { command })
    .result('Command running in background', { details: { backgroundTaskId: 'b1' } });
const end = (log: ClaudeLog) =>
  log.prompt(
    '<task-notification><task-id>b1</task-id><status>completed</status><summary>Background command "Test" completed (exit code 0)</summary></task-notification>',
  );
const read = (log: ClaudeLog, totalLines = 1) =>
  log.call('Read', { file_path: FILE }).result(TEXT, {
    details: { file: { filePath: FILE, content: TEXT, startLine: 1, numLines: 1, totalLines } },
  });
const print = (log: ClaudeLog, command: string) =>
  log.call('Bash', { command }).result(TEXT, { details: { stdout: TEXT } });

it.each([
  ['is read after its end', () => read(end(begun())), 'passed'],
  ['is printed after its end', () => print(end(begun()), `cat ${FILE}`), 'passed'],
  ['fits in a `tail`', () => print(end(begun()), `tail -25 ${FILE}`), 'passed'],
  ['fills a `tail`', () => print(end(begun()), `sleep 9; cat ${FILE} | tail -1`), 'passed'],
  ['is cut by `head`', () => print(end(begun()), `cat ${FILE} | head -1`), 'unknown'],
  ['is never read', () => end(begun()), 'unknown'],
  ['is read before its end', () => end(read(begun('npm test | grep Tests'))), 'unknown'],
  ['holds what `tail` prints at its end', () => read(begun()), 'passed'],
  [
    'holds the first of two runs',
    () => read(begun('npm test | tail; npm run e2e | tail')),
    'unknown',
  ],
  ['is read in part', () => read(end(begun()), 9), 'unknown'],
  ['is filtered', () => print(end(begun()), `cat ${FILE} | grep passed`), 'unknown'],
])('judges a piped background check whose output file %s', async (_, log, outcome) => {
  const call = (await eventsOf(log())).find(({ entry }) => entry.kind === 'call')!;
  expect(factsOf(call).check?.outcome).toBe(outcome);
});

it('ends a background command that the agent stopped', async () => {
  const details = { message: 'Successfully stopped task: b1 (npm test)', task_id: 'b1' };
  const log = begun().call('TaskStop', { task_id: 'b1' }).result('Stopped', { details });
  const { entry } = (await eventsOf(log)).find((one) => one.entry.tool === 'Bash')!.result!;
  expect([entry.status, entry.running]).toEqual(['cancelled', undefined]);
});

it.each([
  [143, false],
  [1, true],
])('knows whether a server that ended with %i failed', async (code, hasFailed) => {
  const log = begun('./serve').prompt(
    `<task-notification><task-id>b1</task-id><status>failed</status><summary>Background command "Serve" failed with exit code ${code}</summary></task-notification>`,
  );
  const call = (await eventsOf(log)).find(({ entry }) => entry.kind === 'call')!;
  expect(Boolean(factsOf(call).failure)).toBe(hasFailed);
});
