import { describe, expect, it } from 'vitest';
import type { TreeNode } from '../../../src/lib/core/model/tree';
import { readSessions, source } from '../../support/read';
import { fixture, read, uuid } from './support';

const edges = (nodes: TreeNode[]) =>
  nodes
    .slice(1)
    .map(({ parent, label }) => `${nodes.find(({ id }) => id === parent)!.label} > ${label}`);

describe('Entree', () => {
  const tree = () => JSON.parse(fixture('entree/tree.json'));

  it('orders topics by their lists of children', async () => {
    const { nodes, summary, all } = await read(fixture('entree/tree.json'));
    expect(edges(nodes)).toEqual([
      'Tide tables > Caching',
      'Caching > On disk',
      'Caching > In memory',
      'Tide tables > Time zones (港)',
    ]);
    expect(summary.nativeIds).toEqual([uuid(11)]);
    expect(all('topic')[1]).toMatchObject({ sourceId: 'disk', text: 'Too slow.' });
  });

  it('loses no node to a circle, a dangling id or a missing link', async () => {
    const broken = tree();
    broken.nodes.cache.children = ['disk', 'gone'];
    broken.nodes.disk.children = ['cache'];
    const { nodes, problems } = await read(JSON.stringify(broken));
    expect(edges(nodes)).toEqual(edges((await read(fixture('entree/tree.json'))).nodes));
    expect(problems).toEqual(['broken', 'broken', 'missing-parent']);
  });

  it('takes the text of the newer export, in either order', async () => {
    const newer = { ...tree(), updatedAt: '2026-07-01T09:00:00Z' };
    newer.nodes.disk.content = 'Fast on an SSD.';
    const files = [newer, tree()].map((each) => source(JSON.stringify(each)));
    for (const order of [files, files.toReversed()]) {
      expect((await read(order)).all('topic')[1]!.text).toBe('Fast on an SSD.');
    }
  });
});

describe('agent-tree', () => {
  it('reads the nesting and the resume texts, wrapped or not', async () => {
    const { nodes, all } = await read(
      `{"mindmap":${JSON.stringify(JSON.parse(fixture('mindmap/tree.json')))}}`,
    );
    expect(edges(nodes)).toEqual([
      'Tide tables > Time zones (港)',
      'Time zones (港) > tide.js',
      'Tide tables > Caching',
    ]);
    expect(all('topic')[2]!.briefs).toEqual({
      continue: 'Continue from Caching',
      fork: 'Fork at Caching',
    });
  });

  it('reads a map 20,000 deep', { timeout: 60_000 }, async () => {
    const root = '{"label":"Deeper","children":['.repeat(20_001) + ']}'.repeat(20_001);
    const { all } = await read(`{"session_id":"s","spec_version":"v0.3","root":${root}}`);
    expect(all('topic')).toHaveLength(20_000);
  });
});

describe('shipit_agent', () => {
  const trace = () => JSON.parse(fixture('shipit/trace.json'));

  it('pairs calls by name and order, and lets a failure stick', async () => {
    const { live } = await read(fixture('shipit/trace.json'));
    expect(live.slice(1, 8)).toEqual([
      'other: Porto',
      'error: No such port.',
      'other: Lisbon',
      'ok: 06:12',
      'other: ',
      'error: Not registered.',
      'reply: High tide is at 06:12.',
    ]);
  });

  it('joins streamed text, pairs calls by id and draws a subagent', async () => {
    const { live, events, nodes } = await read(fixture('shipit/events.jsonl'));
    expect(live.filter((line) => line.startsWith('reply'))).toEqual([
      'reply: I will look them up.',
      'reply: High tide is at 06:12.',
    ]);
    expect(live).toContain('artifact: Table: tides.csv');
    const denied = [...events.values()].find(({ entry }) => entry.status === 'denied')!;
    expect(denied.call!.entry.gist).toBe('Porto');
    expect(nodes.find(({ kind }) => kind === 'subagent')!.label).toBe('Check the moon');
  });

  it('takes the prose between calls from a saved result', async () => {
    const messages = [
      { role: 'user' },
      { role: 'assistant', content: 'Porto first.', metadata: { tool_calls: [{}] } },
    ];
    const { live } = await read(
      JSON.stringify({ events: trace().events, messages, tool_results: [] }),
    );
    expect(live.slice(1, 3)).toEqual(['reply: Porto first.', 'other: Porto']);
  });

  it('keeps traces apart that share only a name', async () => {
    const files = [trace(), { ...trace(), metadata: { session_id: 'other' } }];
    expect(await readSessions(files.map((each) => source(JSON.stringify(each))))).toHaveLength(2);
  });
});
