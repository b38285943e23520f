import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ModelRequest } from '../support/model-request';

const messagesStream = (text: string, model: unknown) => [
  {
    type: 'message_start',
    message: {
      id: `msg_${crypto.randomUUID()}`,
      type: 'message',
      role: 'assistant',
      model,
      content: [],
      usage: { input_tokens: 100, output_tokens: 1 },
    },
  },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 5 } },
  { type: 'message_stop' },
];

const responsesStream = (text: string, id = crypto.randomUUID()) => [
  { type: 'response.created', response: { id } },
  {
    type: 'response.output_item.done',
    item: { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text }] },
  },
  {
    type: 'response.completed',
    response: { id, usage: { input_tokens: 100, output_tokens: 5, total_tokens: 105 } },
  },
];

/** A model on loopback that always says `reply`. As a proxy, it lets nothing through. */
export async function startMock(reply: string) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (request, response) => {
    const api = /^\/v1\/(messages|responses)(?:\?|$)/.exec(request.url ?? '')?.[1];
    const body = api && ((await json(request).catch(() => undefined)) as ModelRequest | undefined);
    if (!body) return void response.writeHead(404).end('{}');
    requests.push(body);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const events = api === 'messages' ? messagesStream(reply, body.model) : responsesStream(reply);
    response.end(
      events.map((one) => `event: ${one.type}\ndata: ${JSON.stringify(one)}\n\n`).join(''),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    stop: () => server.close().closeAllConnections(),
  };
}
