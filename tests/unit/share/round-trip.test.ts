import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Mark } from '../../../src/lib/core/model/mark';
import { ROOT_ID } from '../../../src/lib/core/model/tree';
import { makeBrief } from '../../../src/lib/core/resume/brief';
import { parseNumbers } from '../../../src/lib/core/share/numbers';
import { ClaudeLog } from '../../support/claude-log';
import { outgoingOf, type Read } from '../../support/outgoing';
import { readSession, source } from '../../support/read';
import { anyLog } from '../../support/scripts';
import { fixture } from '../formats/support';
import { numberedIn, richLog, roundTrip, treeOf } from './support';

const RUNS = { numRuns: 15, seed: 1 };
const LEVELS = ['outline', 'conversation', 'tools'] as const;
const level = fc.constantFrom(...LEVELS);

async function briefsOf(read: Read) {
  const out = await outgoingOf(read, 'agent');
  const briefs = read.session.nodes.flatMap(({ id }) =>
    (['continue', 'fork'] as const).map((mode) =>
      makeBrief(out, { node: id, mode, size: 'standard', language: 'auto' }),
    ),
  );
  return (await Promise.all(briefs)).map(({ markdown }) =>
    markdown.replace(/\(coppice origin .*\)/, '').replace(' (shared)', ''),
  );
}

describe('the recipient', { timeout: 120_000 }, () => {
  it('gets the same tree and figures from any log, at any level', async () => {
    const property = fc.asyncProperty(anyLog, level, async (lines, level) => {
      const sent = await readSession(lines.join(''));
      const got = await roundTrip(sent, { level });
      expect(treeOf(got.session)).toEqual(treeOf(sent.session));
      expect(got.session.summary.stats).toEqual(sent.session.summary.stats);
      expect(got.outcomes[0]!.problems).toEqual([]);
    });
    await fc.assert(property, RUNS);
  });

  it('gets the same numbers and labels for any part, and no other turn', async () => {
    const picks = fc.array(fc.nat(), { minLength: 1, maxLength: 4 });
    const kind = fc.constantFrom('branch', 'selection');
    const property = fc.asyncProperty(anyLog, picks, kind, async (lines, picks, kind) => {
      const sent = await readSession(lines.join(''));
      const numbered = sent.session.nodes.filter(({ number }) => number);
      const chosen = picks.map((pick) => numbered[pick % numbered.length]!);
      const part = { kind, nodes: chosen.map(({ id }) => id) };
      const got = await roundTrip(sent, { part, level: 'tools' });
      const line = ({ number, label }: { number?: string; label: string }) => `${number} ${label}`;
      const received = got.session.nodes.filter(({ number }) => number).map(line);
      expect(numbered.map(line)).toEqual(expect.arrayContaining(received));
      expect(received).toEqual(expect.arrayContaining(chosen.map(line)));
      for (const request of new Set(got.json.match(/(?:Request number|Again) \d+/g)))
        expect(received.join('\n')).toMatch(new RegExp(`${request}\\b`));
    });
    await fc.assert(property, RUNS);
  });

  it.each(LEVELS)('gets subagents, decisions and side branches as %s', async (level) => {
    const sent = await readSession(richLog());
    const got = await roundTrip(sent, { level, maskPersonal: false });
    expect(sent.session.nodes.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['subagent', 'decision', 'option']),
    );
    expect(treeOf(got.session)).toEqual(treeOf(sent.session));
    expect(got.session.summary).toMatchObject({
      nativeIds: [],
      missing: level === 'tools' ? [] : [expect.stringContaining('the sender left out')],
    });
    expect(treeOf((await roundTrip(got, { level, maskPersonal: false })).session)).toEqual(
      treeOf(sent.session),
    );
  });

  it('gets the same briefs where tool output went along', async () => {
    const sent = await readSession(richLog());
    const got = await roundTrip(sent, { level: 'tools', maskPersonal: false });
    expect(await briefsOf(got)).toEqual(await briefsOf(sent));
  });

  it('gets names, stars and added nodes', async () => {
    const sent = await readSession(richLog());
    const [first] = numberedIn(sent.session, '1');
    const thread = sent.session.summary.id;
    const marks: Mark[] = [
      { thread, node: ROOT_ID, label: 'Webhooks' },
      { thread, node: first!, label: 'The start', star: true },
      {
        thread,
        node: 'mine',
        parent: first,
        added: { kind: 'insight', time: 5 },
        label: 'Idea',
        text: 'Back off',
      },
    ];
    const { session, load } = await roundTrip(sent, { marks });
    const turn = session.nodes.find(({ number }) => number === '1')!;
    const added = session.nodes.find(({ kind }) => kind === 'insight')!;
    expect(session.summary.title).toBe('Webhooks');
    expect(turn).toMatchObject({ label: 'The start', starred: true });
    expect(added).toMatchObject({ label: 'Idea', parent: turn.id });
    expect(await load(session.spans.get(added.id)!.events)).toMatchObject([{ text: 'Back off' }]);
  });

  it('gets a fork where it left, or alone with its numbers', async () => {
    const log = new ClaudeLog().turn('Start');
    const fork = new ClaudeLog('session-2')
      .wait(5)
      .from(log.last)
      .turn('Another way')
      .turn('Onward');
    const copied = String(log).replaceAll('"sessionId":"session-1"', '"sessionId":"session-2"');
    const sent = await readSession([source(String(log.turn('One way'))), source(copied + fork)]);
    expect(sent.session.nodes.some(({ aside }) => aside === 'fork')).toBe(true);
    expect(treeOf((await roundTrip(sent)).session)).toEqual(treeOf(sent.session));
    const part = { kind: 'branch' as const, nodes: numberedIn(sent.session, '3') };
    const { session } = await roundTrip(sent, { part });
    expect(session.nodes.flatMap(({ number }) => number ?? [])).toEqual(['3', '3.1', '4', '4.1']);
    expect(session.summary.lastPrompt).toBe('Onward');
  });

  it('gets an edited tree of topics without what was deleted or rewritten', async () => {
    const sent = await readSession(fixture('entree/tree.json'));
    const topics = sent.session.nodes.slice(1);
    const [first, last] = [topics[0]!, topics.at(-1)!];
    const [old] = await sent.load(sent.session.spans.get(first.id)!.events);
    const thread = sent.session.summary.id;
    const marks: Mark[] = [
      { thread, node: first.id, label: 'Renamed', text: 'Rewritten' },
      { thread, node: last.id, removed: true },
    ];
    const { session, json } = await roundTrip(sent, { marks });
    expect(session.nodes.slice(1).map(({ label }) => label)).toEqual([
      'Renamed',
      ...topics.slice(1, -1).map(({ label }) => label),
    ]);
    expect(json).toContain('Rewritten');
    expect(json).not.toContain(last.label);
    expect(json).not.toContain(JSON.stringify((old as { text: string }).text));
  });

  it('opens a chain 20,000 deep', async () => {
    const log = new ClaudeLog();
    for (let turn = 0; turn < 10_000; turn++) log.turn(`Request ${turn}`);
    const sent = await readSession(String(log));
    const nodes = numberedIn(sent.session, '1', '10000');
    expect((await roundTrip(sent)).session.summary.stats.turns).toBe(10_000);
    const ends = await roundTrip(sent, { part: { kind: 'selection', nodes } });
    expect(ends.session.nodes.flatMap(({ number }) => number ?? [])).toEqual([
      '1',
      '1.1',
      '10000',
      '10000.1',
    ]);
  });
});

it('reads a list of numbers, and names the parts that are none', async () => {
  const { session } = await readSession(richLog());
  expect(parseNumbers('1.1, 2 - 3;9 x', session.nodes)).toEqual({
    nodes: numberedIn(session, '1.1', '2', '3'),
    unknown: ['9', 'x'],
  });
});
