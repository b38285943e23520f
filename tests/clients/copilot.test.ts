import { expect, it, onTestFinished } from 'vitest';
import { agent } from '../../src/lib/core/formats/copilot-cli/agent';
import { readSession } from '../support/read';
import { Machine } from './machine';

it('Copilot CLI goes on with a session by the command that the app shows', async () => {
  const machine = new Machine();
  onTestFinished(() => machine.remove());
  const first = await machine.run('copilot -p "Retry the webhook"');
  const [id] = (await readSession(first.log)).session.summary.nativeIds;
  const command = agent.resume!.replace('{id}', id);
  const { log, requests } = await machine.run(`${command} -p "Now add the tests"`);
  expect(JSON.stringify(requests.at(-1))).toMatch(/Retry the webhook.*Now add the tests/);
  expect((await readSession(log)).session.summary.stats.prompts).toBe(2);
});
