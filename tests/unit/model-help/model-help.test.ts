import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from '../../../src/lib/core/model-help/reply';
import { describeOptions, labelsRequest } from '../../../src/lib/core/model-help/request';
import { ClaudeLog } from '../../support/claude-log';
import { outgoingOf } from '../../support/outgoing';
import { readSession } from '../../support/read';

const known = [
  { id: '1', number: '2', parent: 'session', kind: 'turn', label: 'x', calls: 0, failed: 0 },
];
const read = (reply: string) => readReply(reply, 'nodes', known, ['s']);

test('the JSON is found whatever chat stands around it', () => {
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      const json = JSON.stringify(
        { session: 's', nodes: [{ id: 1, label: 'A "}" \\ b' }] },
        null,
        2,
      );
      const { suggestions } = read(`${before}\n\`\`\`json\n${json}\n\`\`\`\n${after}`);
      expect(suggestions).toMatchObject([{ byModel: { label: 'A "}" \\ b' } }]);
    }),
    { seed: 1 },
  );
});

test.each([
  ['I cannot.', 'no JSON'],
  ['{"nodes":[{"id":"1","label":"a"},{"id":"2","la', 'cut short'],
  ['{"session":"t","nodes":[{"id":"1","label":"a"}]}', 'another session'],
  ['{"nodes":[{"id":"…","label":"…"}]}', 'This is the request'],
  ['{"nodes":[{"id":"__proto__","label":"a"}]}', 'not a node'],
  ['{"nodes":[{"id":"1","label":7}]}', '“label”'],
  ['[{"id":"1","label":" "}]', 'no label or summary'],
  ['{"nodes":[]}', 'empty'],
  ['{"nodes":[{"id":"2","label":"By its number"}]}', 'not a node'],
])('%s applies nothing and says why', (reply, why) => {
  expect(read(reply)).toEqual({ suggestions: [], problems: [expect.stringContaining(why)] });
});

test('a request keeps to its budget, and the next one goes on where it ended', async () => {
  const log = new ClaudeLog();
  for (let turn = 0; turn < 60; turn++)
    log.turn(`작업 ${turn} ${'결제 화면을 고쳐 주세요 '.repeat(40)}`);
  const read = await readSession(String(log));
  const first = await labelsRequest(await outgoingOf(read, 'others'), 2000);
  expect(first.tokens).toBeLessThanOrEqual(2000);
  const turn = read.session.nodes.find(({ number }) => number === '1')!.id;
  expect(first.text).toContain(`"id":"${turn}"`);
  expect(first.left).toBeGreaterThan(0);

  const marks = read.session.nodes
    .filter(({ id }) => first.text.includes(`"id":"${id}"`))
    .map(({ id }) => ({ thread: 's', node: id, byModel: { label: 'Done' } }));
  const next = await labelsRequest(await outgoingOf(read, 'others', { marks }), 2000);
  expect(next.text).not.toContain(`"id":"${turn}"`);
  expect(next.asked + next.left).toBe(first.left);
});

test('a long decision shrinks to the budget and keeps every option', () => {
  const long = 'word '.repeat(5000);
  const options = ['a', 'b'].map((id) => ({
    id,
    label: id,
    description: long,
    pros: [],
    cons: [],
  }));
  const decision = { context: long, questions: [{ text: 'Which?', options }] };
  const { text, tokens } = describeOptions('s', decision, long, 2000);
  expect(tokens).toBeLessThanOrEqual(2000);
  expect(text).toMatch(/"id":"a"[^]*"id":"b"/);
});
