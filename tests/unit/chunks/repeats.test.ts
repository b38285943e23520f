import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packBody, unpackBody } from '$lib/core/chunks/repeats';
import type { LogEvent } from '$lib/core/model/events';
import { serialize, type Redacted } from '$lib/core/redact/redactor';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

// Few texts, some of one length, so that repeats and near misses are common.
const text = fc.constantFrom('', '7', 'a'.repeat(47), ...[...'abc'].map((one) => one.repeat(48)));
const change = fc.record(
  { path: text, action: fc.constant('update'), before: text, after: text, original: text },
  { requiredKeys: ['path', 'action'] },
);
const event = fc.oneof(
  fc.record({
    kind: fc.constant('call'),
    subject: text,
    args: fc.array(fc.record({ name: text, value: text })),
    changes: fc.array(change),
  }),
  fc.record(
    {
      kind: fc.constant('result'),
      text,
      wholeFile: fc.record({ path: text, text }),
      changes: fc.array(change),
    },
    { requiredKeys: ['kind', 'text'] },
  ),
  fc.record({ kind: fc.constant('thinking'), text }),
);

test('events come back as they were, also from a body that format 1 wrote with its repeats', () => {
  fc.assert(
    fc.property(fc.array(event), (made) => {
      const events = made as Redacted<LogEvent>[];
      const plain = serialize(events);
      expect(JSON.stringify(unpackBody(packBody(events)))).toBe(plain);
      expect(JSON.stringify(unpackBody(plain))).toBe(plain);
    }),
    { seed: 14 },
  );
});

test('an edit’s strings and a file that is read twice are stored once', async () => {
  const [before, after, file] = ['old', 'new', 'whole'].map((word) => `${word} text `.repeat(20));
  const path = '/home/dev/shop/cart.ts';
  const log = new ClaudeLog().prompt('Fix the cart');
  log.call('Read', { file_path: path }).result(file!);
  log.call('Read', { file_path: path }).result(file!);
  log
    .call('Edit', { file_path: path, old_string: before, new_string: after })
    .result('Edited.', { details: { filePath: path, oldString: before, newString: after } });
  const { library, session, load } = await readSession(String(log));
  const stored = [...library.records<string>('work').values()].join();
  const loaded = JSON.stringify(await load([...session.events.values()]));
  const counts = (json: string) => [before, after, file].map((one) => json.split(one!).length - 1);
  expect(counts(stored)).toEqual([1, 1, 1]);
  expect(counts(loaded)).toEqual([3, 3, 2]);
});

test('the strings in a list of edits are stored once, and the list comes back as it was', () => {
  const piece = fc.constantFrom(
    '',
    '"\n',
    'short',
    '\ud83d',
    'a\t"b"\n'.repeat(12),
    'c'.repeat(60),
  );
  const edit = fc.record({ before: piece, after: piece });
  const callOf = (edits: object[], changes: object[]) =>
    [
      {
        kind: 'call',
        subject: 'cart.ts',
        args: [{ name: 'edits', value: JSON.stringify(edits), json: true }],
        changes,
      },
    ] as Redacted<LogEvent>[];
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 60, size: 'max' }), fc.array(edit), (edits, others) => {
      for (const events of [callOf(edits, edits), callOf(edits, others)])
        expect(unpackBody(packBody(events))).toEqual(events);
    }),
    { seed: 14 },
  );
  const edits = [{ before: 'old "text"\n'.repeat(9), after: 'new "text"\n'.repeat(9) }];
  expect(
    packBody(callOf(edits, edits))
      .join()
      .match(/old|new/g),
  ).toHaveLength(18);
});
