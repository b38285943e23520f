import { factsOf } from '$lib/core/facts/calls';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

export const start = () => new ClaudeLog().prompt('Fix the cart');

export async function eventsOf(log: ClaudeLog) {
  const { session } = await readSession(log.toString());
  return [...session.events.values()];
}

/** The facts of one shell call. An output that starts with "Exit code" is a failed call's. */
export async function ran(command: string, output = '', tool = 'Bash') {
  const log = start()
    .call(tool, { command })
    .result(output, { error: output.startsWith('Exit code') });
  return factsOf((await eventsOf(log)).find(({ entry }) => entry.kind === 'call')!);
}
