import { expect, it } from 'vitest';
import { readSessions, source } from '../../support/read';
import { fixture, jsonl, read, type Fields } from './support';

const stream = (...records: Fields[]) =>
  jsonl(records.map((record) => ({ session_id: 's', ...record })));
const init = { type: 'system', subtype: 'init' };
const reply = (id: string, text: string) => ({
  type: 'assistant',
  message: { id, content: [{ type: 'text', text }] },
});

it('reads a run with its subagent, denial and cost', async () => {
  const { live, nodes, summary } = await read(fixture('claude-stream/stream.jsonl'));
  expect(live.slice(3)).toEqual([
    'delegate: Find the zones',
    'ok: Only Lisbon.',
    'edit: /home/dev/tides/zones.js',
    'denied: Writing needs permission.',
    'reply: One test fails, and I may not write.',
  ]);
  const subagent = nodes.find(({ kind }) => kind === 'subagent')!;
  expect(nodes.find(({ parent }) => parent === subagent.id)!.label).toContain('Europe/');
  expect(summary).toMatchObject({
    folder: '/home/dev/tides',
    bill: { loggedUsd: 0.02 },
    state: 'finished',
  });
});

it('reads a result alone as the reply', async () => {
  const { live } = await read(stream({ type: 'result', subtype: 'success', result: 'Fixed.' }));
  expect(live).toEqual(['reply: Fixed.']);
});

it('reads a compaction, and says why a run stopped', async () => {
  const { live, stats } = await read(
    stream(
      init,
      { type: 'user', isReplay: true, message: { content: 'Go' } },
      { type: 'system', subtype: 'compact_boundary' },
      { type: 'user', isSynthetic: true, message: { content: 'So far, nothing.' } },
      { type: 'result', subtype: 'error_max_turns' },
    ),
  );
  expect(live).toEqual([
    'typed: Go',
    'compaction: ',
    'summary: So far, nothing.',
    'error: error_max_turns',
  ]);
  expect(stats.prompts).toBe(1);
});

it('keeps the files of resumed runs apart', async () => {
  const files = ['a', 'b'].map((id) => source(stream(init, reply(id, 'Done.'))));
  expect(await readSessions(files)).toHaveLength(2);
});

it('warns of an unknown record only if its words are skipped', async () => {
  const warnings = async (record: Fields) =>
    (await read(stream(init, record, reply('a', 'Hi')))).problems;
  expect(await warnings({ type: 'novelty', state: 'idle' })).toEqual([]);
  expect(await warnings({ type: 'novelty', text: 'Mind the tide' })).toEqual(['unknown']);
});
