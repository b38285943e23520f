import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { costOf, explainCost, formatCost } from '$lib/core/cost/cost';
import { PriceList } from '$lib/core/cost/price-list';
import { spendsOf, TIER_STARTS } from '$lib/core/cost/spends';
import { bundledPrice } from '$lib/core/cost/table';
import { billOfNode } from '$lib/core/transcript/spending';
import { ClaudeLog } from '../../support/claude-log';
import { readSession, source } from '../../support/read';

const SONNET = 'claude-sonnet-4-5-20250929';
const priced = (bill, own = {}) => costOf(new PriceList(bundledPrice, own).chargesOf(bill));
const costIn = async (...logs) =>
  priced(
    (await readSession(logs.map((log, at) => source(String(log), `${at}.jsonl`)))).session.summary
      .bill,
  );

/** On Sonnet, 100,000 tokens in and 10,000 out cost $0.45. */
const USAGE = { input_tokens: 100_000, output_tokens: 10_000 };
const answer = (log, message = {}) =>
  log.assistant({ type: 'text', text: 'Done.' }, { model: SONNET, usage: USAGE, ...message });
const turn = (log, message = {}) => answer(log.prompt('Go on'), message);
const billOver = (...calls) => ({
  spends: spendsOf(calls.map((entry) => ({ entry, thread: { details: {} } }))),
});

describe('counting', () => {
  test('a call that is logged on several lines counts once, by its last', async () => {
    const log = new ClaudeLog().prompt('Go');
    answer(log, { id: 'msg_same', usage: { ...USAGE, output_tokens: 2 } });
    answer(log, { id: 'msg_same' });
    expect(await costIn(log)).toMatchObject({ usd: 0.45, isEstimate: true, gaps: [] });
  });

  test('a fork adds only its own calls', async () => {
    const log = turn(new ClaudeLog('first'));
    const fork = new ClaudeLog('second');
    for (const record of log.records) fork.raw({ ...record, sessionId: 'second' });
    turn(fork.from(log.last).wait(5));
    expect((await costIn(log, fork)).usd).toBeCloseTo(0.9);
  });

  test('a turn includes its subagents, and the turns add up to the session', async () => {
    const log = new ClaudeLog().prompt('Audit it');
    log.call('Task', { prompt: 'Look' }, { model: SONNET, usage: USAGE });
    turn(log.result('Fine', { details: { agentId: 'a1' } }));
    const agent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' }).prompt('Look', {
      uuid: 'sub-1',
    });
    agent.assistant(
      { type: 'text', text: 'Fine' },
      { id: 'msg_sub', model: SONNET, usage: USAGE },
      { uuid: 'sub-2' },
    );
    const { session } = await readSession([
      source(String(log)),
      source(String(agent), 'agent-a1.jsonl'),
    ]);
    const turns = session.nodes.filter(({ kind }) => kind === 'turn');
    expect(turns.map(({ id }) => priced(billOfNode(session, id)).usd)).toEqual([0.9, 0.45]);
    expect(priced(session.summary.bill).usd).toBeCloseTo(1.35);
    expect(await costIn(log)).toMatchObject({ usd: 0.9, gaps: ['subagents'] });
  });

  test('a subagent’s tokens in progress records count, and once beside its own log', async () => {
    const message = { id: 'msg_sub', model: SONNET, usage: USAGE };
    const log = new ClaudeLog().prompt('Audit it');
    log.call('Task', { prompt: 'Look' }, { model: SONNET, usage: USAGE });
    log.record({ type: 'progress', data: { type: 'agent_progress', message: { message } } });
    log.result('Fine', { details: { agentId: 'a1' } });
    const { session } = await readSession(String(log));
    const { id } = session.nodes.find(({ kind }) => kind === 'turn');
    expect(
      [session.summary.bill, billOfNode(session, id)].map((bill) => formatCost(priced(bill))),
    ).toEqual(['$0.90+', '$0.90+']);

    const agent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' });
    agent
      .prompt('Look', { uuid: 'sub-1' })
      .assistant({ type: 'text', text: 'Fine' }, message, { uuid: 'sub-2' });
    expect(await costIn(log, agent)).toMatchObject({ usd: 0.9, gaps: [] });
  });

  test('the log’s own total stands, and only the calls after it are estimated', async () => {
    const log = turn(new ClaudeLog()).raw({ type: 'cost-state', totalCostUSD: 2 });
    expect(await costIn(log)).toMatchObject({ usd: 2, isEstimate: false });
    expect(await costIn(turn(log))).toMatchObject({ usd: 2.45, isEstimate: true });
  });
});

describe('prices', () => {
  test('every tier of the table has its place', async () => {
    const starts = new Set<number>();
    // Without a call to the updater, this gives the bundled table.
    JSON.stringify(
      await waitForUpdate(),
      (key, value) => (key === 'start' && starts.add(value), value),
    );
    expect([...starts].sort((a, b) => a - b)).toEqual(TIER_STARTS);
  });

  test('summed calls cost what the package gives for each call alone', () => {
    const tokens = fc.nat(120_000);
    const call = fc.record({
      model: fc.constantFrom(SONNET, 'claude-opus-4-6', 'gpt-5.4', 'gemini-2.5-pro'),
      // Opus lost its tier on the second of these days.
      time: fc.constantFrom(Date.UTC(2026, 2, 12, 12), Date.UTC(2026, 2, 13, 12)),
      ...{
        freshInput: tokens,
        cacheRead: tokens,
        cacheWrite: tokens,
        cacheWriteHour: tokens,
        output: tokens,
      },
    });
    const property = fc.property(fc.array(call, { minLength: 1 }), (calls) => {
      let expected = 0;
      const entries = calls.map(({ time, ...usage }) => {
        const { freshInput, cacheRead, cacheWrite, cacheWriteHour, output, model } = usage;
        const input = freshInput + cacheRead + cacheWrite + cacheWriteHour;
        const counts = {
          input_tokens: input,
          output_tokens: output,
          cache_read_tokens: cacheRead,
          cache_write_tokens: cacheWrite + cacheWriteHour,
          cache_write_1h_tokens: cacheWriteHour,
        };
        expected += calcPrice(counts, model, { timestamp: new Date(time) }).total_price;
        return { time, usage: { ...usage, input } };
      });
      expect(priced(billOver(...entries)).usd).toBeCloseTo(expected, 6);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('reasoning that is counted apart is paid as output', () => {
    const usage = { model: 'own', input: 0, freshInput: 0, output: 1e6, reasoning: 1e6 };
    const own = { own: { input: 1, output: 2 } };
    expect(priced(billOver({ usage }), own).usd).toBe(2);
    expect(priced(billOver({ usage: { ...usage, reasoningApart: true } }), own).usd).toBe(4);
  });

  test.each([
    'anthropic/claude-sonnet-4.5',
    'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    'claude-sonnet-4-5@20250929',
  ])('knows %s', (model) => {
    expect(bundledPrice(model, 0)).toMatchObject({ input: 3, output: 15 });
  });

  test.each(['house-model', 'constructor'])(
    '%s is unknown, not free, until it has a price',
    (model) => {
      const usage = { input: 1e6, freshInput: 1e6, output: 0 };
      const bill = billOver({ usage: { ...usage, model } });
      expect(priced(bill)).toEqual({ isEstimate: false, gaps: ['price'], unpriced: [model] });
      expect(priced(bill, { [model]: { input: 2, output: 9 } })).toMatchObject({
        usd: 2,
        gaps: [],
      });
      const mixed = priced(
        billOver({ usage: { ...usage, model } }, { usage: { ...usage, model: 'gpt-5' } }),
      );
      expect([formatCost(mixed), explainCost(mixed)]).toEqual([
        '$1.25+',
        `An estimate at API prices. It leaves out calls to ${model} (no known price).`,
      ]);
    },
  );

  test('tokens without the split, as format 1 stored them, have no cost', () => {
    const cost = priced(billOver({ usage: { model: SONNET, input: 5000, output: 10 } }));
    expect([cost.usd, cost.gaps, formatCost(cost)]).toEqual([undefined, ['split'], '']);
  });
});
