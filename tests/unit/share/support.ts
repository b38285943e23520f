import type { Session } from '../../../src/lib/core/model/session';
import { DEFAULT_SHARE } from '../../../src/lib/core/outgoing/selection';
import { shareFileOf, shareJson } from '../../../src/lib/core/share/make';
import { outgoingOf, type Choices, type Read } from '../../support/outgoing';
import { ClaudeLog } from '../../support/claude-log';
import { readSession, source } from '../../support/read';

type ShareChoices = Choices & { maskPersonal?: boolean };

/** Without `maskPersonal`, paths stay as they are, so that two trees can be compared. */
export async function shareOf(read: Read, { maskPersonal = true, ...choices }: ShareChoices = {}) {
  const audience = (maskPersonal ? 'others' : 'agent') as 'others';
  const out = await outgoingOf(read, audience, { ...DEFAULT_SHARE, ...choices });
  const file = await shareFileOf(out);
  return { out, file, json: shareJson(file).join('') };
}

export async function roundTrip(sent: Read, choices: ShareChoices = {}) {
  const shared = await shareOf(sent, choices);
  return { ...shared, ...(await readSession([source(shared.json, 'shared.json')])) };
}

/** A tree with positions for ids, and with each node's events by kind. */
export function treeOf({ nodes, spans }: Session) {
  const positions = new Map(nodes.map(({ id }, index) => [id, index]));
  return nodes.map(({ id, parent, ...node }) => ({
    ...node,
    running: undefined,
    parent: positions.get(parent!),
    prompt: spans.get(id)!.prompt?.entry.time,
    last: spans.get(id)!.last?.entry.time,
    events: spans
      .get(id)!
      .events.flatMap(({ entry }) => (['link', 'thinking'].includes(entry.kind) ? [] : entry.kind))
      // A result is shown with its call, wherever it stands among parallel calls.
      .sort((a, b) => +(a === 'result') - +(b === 'result'))
      .join(),
  }));
}

export const numberedIn = ({ nodes }: Session, ...numbers: string[]) =>
  numbers.map((number) => nodes.find((node) => node.number === number)!.id);

/** A session with a decision, a subagent, a failed check, a commit and an abandoned turn. */
export function richLog() {
  const log = new ClaudeLog()
    .prompt('Add retries to the webhook handler')
    .assistant({ type: 'thinking', thinking: 'Perhaps the queue is at fault' })
    .say('I will look at the handler.')
    .run('cat src/hook.ts', 'export const handler = listen();')
    .reply(
      'Where should seen events go?\n\n1. Postgres table\n2. Redis set\n\nWhich do you prefer?',
    );
  log
    .prompt('Postgres table, since we run it already')
    .edit('/home/dev/shop/src/hook.ts', 'listen()', 'retrying(listen)');
  log.run('npm test', 'Tests: 2 failed, 7 passed', true).reply('Two tests fail.');
  const second = log.last;
  log.turn('Try an in-memory cache', 'That loses events on restart.');
  log.from(second).prompt('Find every caller');
  log.call('Task', { description: 'Find callers', prompt: 'List the callers of the handler' });
  log.result('Three callers.', { details: { agentId: 'a1' } });
  log.run('git commit -m "Retry webhooks"', '[main a41f0c2] Retry webhooks\n').reply('Committed.');
  const agent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' })
    .prompt('List the callers of the handler')
    .run('grep -r handler src', 'src/app.ts:handler')
    .reply('Three callers.');
  return [source(String(log)), source(String(agent), 'session-1/subagents/agent-a1.jsonl')];
}
