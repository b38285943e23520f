// A made-up session that has one of everything a real log can hold.
import type { SourceFile } from '$lib/core/model/import';
import { textFile } from '$lib/platform/files';
import { reviewFindings, testsPass } from './findings';
import { LogWriter, SESSION_ID } from './writer';

const AGENT_ID = 'a7c41d2';
const HANDLER = 'src/webhooks/handler.ts';
const TODOS = [
  'Create payments through the new client',
  'Add the webhook route',
  'Make the webhook handler safe to retry',
  'Document the new flow',
  'Remove /v1/charge once the mobile app has moved',
];

function commit(log: LogWriter, hash: string, subject: string): void {
  log.run(`git add -A && git commit -m "${subject}"`, `[feat/payments ${hash}] ${subject}`);
}

function checkout(log: LogWriter): void {
  log.prompt(
    'Move checkout to the new payments API. Keep the old endpoint working for the mobile app. Look around first and change nothing yet.',
  );
  log.say('I’ll trace how an order is charged today.');
  log.call('Grep', { pattern: 'legacyCharge' }, 'src/checkout/pay.ts\nsrc/routes/charge.ts');
  log.read(
    'src/checkout/pay.ts',
    'export async function pay(order: Order) {\n  const charge = await legacyCharge(order.total, order.card);\n  return markPaid(order.id, charge.id);\n}',
  );
  log.read('src/routes/charge.ts', "router.post('/v1/charge', chargeFromMobile);");
  log.finish(
    'Two places charge a card:\n\n| Caller | File | Plan |\n|---|---|---|\n| Web checkout | `src/checkout/pay.ts` | move |\n| Mobile app | `src/routes/charge.ts` | keep |\n\nThe new API confirms a payment **later, by webhook**, so an order can no longer be marked paid inline.',
  );

  log.prompt('Switch the web checkout over. Amounts stay in integer cents everywhere.', 3);
  log.todos(TODOS, 0);
  log.write(
    'src/checkout/client.ts',
    'export const createPayment = (cents: number, orderId: string) =>\n  payments.create({ amount: cents, reference: orderId });\n',
  );
  log.edit(
    'src/checkout/pay.ts',
    '  const charge = await legacyCharge(order.total, order.card);\n  return markPaid(order.id, charge.id);',
    '  const payment = await createPayment(order.total, order.id);\n  return markPending(order.id, payment.id);',
  );
  log.say('The cart rounds totals as floats, so I’ll tidy that too.');
  log.edit(
    'src/cart.ts',
    'total.toFixed(2)',
    'Math.round(total * 100)',
    'leave the cart alone, it ships separately',
  );
  log.finish('Checkout now creates a payment and leaves the order pending. The cart is as it was.');

  log.prompt('Check that the mobile endpoint still behaves, then commit', 2);
  testsPass(log, 41);
  commit(log, '3be91d7', 'Create payments through the new API');
  log.finish('All 41 tests pass, including the six for `/v1/charge`. Committed as `3be91d7`.');
}

function findCallers(log: LogWriter): LogWriter {
  const prompt = 'List every place that sends or replays a payment webhook, and how it retries.';
  const answer =
    'Webhooks arrive from two places. The provider retries for three days with the same event id, and `scripts/replay.ts` sends a whole day again, in any order.';
  const agent = new LogWriter(log.time + 15_000, AGENT_ID);
  agent.prompt(prompt, 0);
  agent.call('Grep', { pattern: '/webhooks/payments' }, 'scripts/replay.ts\ndocs/provider.md');
  agent.read('scripts/replay.ts', 'await Promise.all(events.map(post));');
  agent.read('docs/provider.md', 'Failed deliveries are retried for 3 days with the same id.');
  agent.finish(answer);
  log.call(
    'Agent',
    { description: 'Find every webhook caller', subagent_type: 'Explore', prompt },
    answer,
    { seconds: 95, detail: { status: 'completed', agentId: AGENT_ID } },
  );
  return agent;
}

function askWhereToStore(log: LogWriter): void {
  const question = 'Where should seen events be stored?';
  const options = [
    {
      label: 'Postgres table (Recommended)',
      description: 'Survives restarts and shares the order’s transaction. Needs a migration.',
    },
    {
      label: 'Column on orders',
      description: 'No new table, but it remembers only an order’s last event.',
    },
    {
      label: 'Ask the provider each time',
      description: 'Nothing to store, but it adds a request to every webhook.',
    },
  ];
  const questions = [{ question, header: 'Storage', multiSelect: false, options }];
  const answer = options[0]?.label;
  log.call(
    'AskUserQuestion',
    { questions },
    `User has answered your questions: "${question}"="${answer}".`,
    { seconds: 70, detail: { questions, answers: { [question]: answer } } },
  );
}

function webhooks(log: LogWriter): LogWriter {
  log.prompt('Add the webhook route', 34);
  log.todos(TODOS, 1);
  log.write(
    HANDLER,
    "export async function handle(event: PaymentEvent) {\n  if (event.type === 'paid') await markPaid(event.reference);\n  if (event.type === 'refunded') await refund(event.reference);\n}\n",
  );
  log.write(
    'src/webhooks/route.ts',
    "router.post('/webhooks/payments', verifySignature, enqueue(handle));\n",
  );
  log.finish('`POST /webhooks/payments` checks the signature and puts the event on a Redis queue.');

  log.prompt('Don’t add a queue, we have no Redis in production.', 2);
  log.edit('src/webhooks/route.ts', 'enqueue(handle)', 'respondAfter(handle)');
  log.finish(
    'The handler now runs inside the request. A slow answer makes the provider send the event again, so duplicates matter.',
  );

  const beforeRewind = log.tip;
  log.prompt('Try an in-memory cache of event ids');
  log.edit(
    HANDLER,
    'export async function',
    'const seen = new Set<string>();\n\nexport async function',
  );
  log.read('deploy/app.yaml', 'replicas: 3');
  log.finish(
    'That stops duplicates in one process. Production runs three replicas, though, and each deploy empties the cache.',
  );

  log.tip = beforeRewind;
  log.prompt('Make the webhook handler safe to retry', 3);
  log.todos(TODOS, 2);
  const agent = findCallers(log);
  askWhereToStore(log);
  log.say('I’ll record each event id, and skip those already there.');
  log.write(
    'db/migrations/014_events.sql',
    'create table webhook_events (\n  id text primary key,\n  seen_at timestamptz not null default now()\n);\n',
  );
  log.edit(
    HANDLER,
    "  if (event.type === 'paid')",
    "  if (await wasSeen(event.id)) return;\n  await markSeen(event.id);\n  if (event.type === 'paid')",
  );
  log.say('Now the tests.');
  log.run(
    'npm test',
    'Exit code 1\n\x1b[31m FAIL \x1b[39m test/webhooks.test.ts > refunds once when two copies race\nAssertionError: expected 2 refunds to be 1\n\x1b[31m FAIL \x1b[39m test/webhooks.test.ts > survives a replayed day\n\n      Tests  2 failed | 45 passed (47)',
    { error: true, seconds: 41 },
  );
  log.finish(
    'Two tests fail: copies that arrive together both pass `wasSeen` before either is recorded, so a refund is paid twice.\n\nShall I make the check and the insert one statement?',
  );

  log.prompt('yes');
  log.think(
    'An insert that does nothing on conflict tells us who won, and the lock holds until commit.',
  );
  log.edit(
    HANDLER,
    '  if (await wasSeen(event.id)) return;\n  await markSeen(event.id);',
    '  // Only the copy whose insert wins goes on.\n  if (!(await claimEvent(event.id))) return;',
  );
  testsPass(log, 47);
  log.finish('Fixed the refund race. The insert now claims the event, and all 47 tests pass.');

  log.prompt('Commit this');
  commit(log, 'a41f0c2', 'Handle payment webhooks exactly once');
  log.finish('Committed as `a41f0c2`.');
  return agent;
}

function cleanUp(log: LogWriter): void {
  log.prompt('Document the new flow for the on-call team', 41);
  log.compact(
    'Summary: web checkout uses the new payments API, in integer cents. /v1/charge stays for the mobile app and src/cart.ts must not change. There is no Redis, so webhooks run inline and claim their id in the webhook_events table. 47 tests pass at a41f0c2.',
  );
  log.todos(TODOS, 3);
  log.write(
    'docs/payments.md',
    '# Payments\n\n1. Checkout creates a payment. The order is pending.\n2. A webhook marks it paid, once for each event id.\n',
  );
  log.finish('`docs/payments.md` describes the flow from checkout to webhook.');

  log.prompt('Add what to do when an order is stuck in pending', 2);
  log.edit(
    'docs/payments.md',
    'once for each event id.\n',
    'once for each event id.\n\n## Stuck in pending\n\nRun `npm run replay -- --day <date>`. It is safe to repeat.\n',
  );
  log.finish('Added a short runbook. Replaying a day is now safe to repeat.');

  reviewFindings(log);

  log.prompt('What is left before this can ship?', 2);
  log.todos(TODOS, 4);
  log.run('git status --short', '');
  log.finish(
    'Checkout and webhooks are built and tested.\n\nMigration 014 has not been run in production.\n\nHow do you want to roll it out?\n\n1. **Behind a flag** (recommended): a tenth of orders first, but two paths to watch for a week.\n2. **All at once**: simpler, but going back takes a deploy.',
  );
}

export function sampleFiles(): SourceFile[] {
  const log = new LogWriter(Date.parse('2026-03-12T13:05:00Z'));
  checkout(log);
  const agent = webhooks(log);
  cleanUp(log);
  log.title('Sample: move checkout to the new payments API');
  return [
    textFile(`${SESSION_ID}.jsonl`, log.text),
    textFile(`agent-${AGENT_ID}.jsonl`, agent.text),
  ];
}
