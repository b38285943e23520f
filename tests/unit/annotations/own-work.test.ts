import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyMarks } from '../../../src/lib/core/annotations/apply';
import { writesFor } from '../../../src/lib/core/annotations/change';
import { MarkEditor } from '../../../src/lib/core/annotations/editor';
import { pickedNodes } from '../../../src/lib/core/annotations/picks';
import { marksAsShown, placeMarks } from '../../../src/lib/core/annotations/placement';
import { mergeMarks, nameOfMark } from '../../../src/lib/core/backup/marks';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

const node = (id: string, parent: string | null, number?: string) => ({
  ...{ id, parent, number, label: id },
  ...{ kind: 'turn', calls: 0, failed: 0 },
});
const TREE = [
  node('session', null),
  node('a', 'session', '1'),
  node('a1', 'a', '1.1'),
  node('b', 'session', '2'),
];
const shown = (nodes, marks) => applyMarks(nodes, marksAsShown(marks, placeMarks(nodes, marks)));

describe('a mark whose node is gone', () => {
  it.each([
    ['b.chapter', undefined, 'b'],
    ['a1.phase', undefined, 'a1'],
    ['x', '1.4', 'a1'],
    ['x', '2.1.3', 'b'],
    ['x', '9', 'b'],
    ['x', undefined, 'session'],
  ])('moves from %s (%s) to %s', (id, number, home) => {
    const marks = [
      { thread: 't', node: id, note: 'Mine', star: true, label: 'Old', seenAs: { number } },
    ];
    expect(shown(TREE, marks).filter(({ mark }) => mark)).toMatchObject([
      { id: home, label: home, mark: { note: 'Mine', star: true } },
    ]);
  });

  it('shows on the first turn of a chapter that vanished, and goes back with it', async () => {
    const logOf = (turns: number) => {
      const log = new ClaudeLog();
      for (let turn = 1; turn <= turns; turn++) log.wait(turn % 5 ? 1 : 600).turn(`Task ${turn}`);
      return readSession(String(log));
    };
    const [long, short] = [(await logOf(40)).session.nodes, (await logOf(2)).session.nodes];
    const chapter = long.find(({ kind }) => kind === 'chapter')!;
    const marks = [{ thread: 't', node: chapter.id, note: 'Mine' }];
    expect(shown(short, marks).find(({ mark }) => mark)?.number).toBe('1');
    expect(shown(long, marks).find(({ mark }) => mark)?.id).toBe(chapter.id);
  });

  it('keeps a draft that is saved just as its node goes, beside those that it had', () => {
    const editor = new MarkEditor({ id: 't', format: 'pi' }, TREE, []);
    editor.setDraft('b.chapter', { field: 'goal' }, 'Keep it small');
    editor.setDraft('b.chapter', { field: 'fork' }, 'My brief');
    const { save } = writesFor(editor.changes(), []);
    expect(placeMarks(TREE, save).guests.get('b')?.[0]?.drafts).toHaveLength(2);
  });

  it('can be unstarred where it shows, and its note edited', () => {
    const marks = [{ thread: 't', node: 'x', star: true, note: 'Old', seenAs: { number: '2' } }];
    const editor = new MarkEditor({ id: 't', format: 'pi' }, TREE, marks);
    editor.star('b', false);
    editor.note('x', 'New');
    expect(writesFor(editor.changes(), marks).save).toEqual([
      { thread: 't', node: 'x', note: 'New', seenAs: { number: '2' } },
    ]);
  });
});

it('lists picks by the number and label that they have now', () => {
  const marks = [{ thread: 't', node: 'b', star: true, seenAs: { number: '7', label: 'secret' } }];
  expect(pickedNodes(TREE, marks)).toMatchObject([{ number: '2', label: 'b' }]);
});

it('removes a model’s labels and nothing else', () => {
  const marks = [
    { thread: 't', node: 'a', byModel: { label: 'Model' }, note: 'Mine' },
    { thread: 't', node: 'b', byModel: { consequences: 'Slow' } },
  ];
  const editor = new MarkEditor({ id: 't', format: 'pi' }, TREE, marks);
  editor.removeModelLabels();
  expect(writesFor(editor.changes(), marks)).toEqual({
    save: [{ thread: 't', node: 'a', note: 'Mine' }],
    remove: [],
  });
});

describe('restoring', () => {
  const mark = (fields: object) => ({ thread: 't', node: 'a', ...fields });

  it('loses no paragraph of either note, and adds nothing the second time', () => {
    const note = fc.array(fc.constantFrom('Ship it.', 'Do not ship.', 'Ask first.'), {
      minLength: 1,
    });
    fc.assert(
      fc.property(note, note, (own, other) => {
        const [local, restored] = [own, other].map((parts) => [mark({ note: parts.join('\n\n') })]);
        const [now = local[0]] = mergeMarks(local, restored, false).marks;
        for (const part of [...own, ...other]) expect(now.note).toContain(part);
        expect(mergeMarks([now], restored, false).marks).toEqual([]);
      }),
      { seed: 1 },
    );
  });

  it('names the node where both notes are kept', () => {
    const seenAs = { number: '7' };
    const { keptBoth } = mergeMarks(
      [mark({ note: 'Monday', seenAs })],
      [mark({ note: 'Friday' })],
      false,
    );
    expect(keptBoth[0].note).toBe('Monday\n\nFrom a backup:\n\nFriday');
    expect(nameOfMark(keptBoth[0], 'Shop')).toBe('7 in “Shop”');
  });

  it('keeps a second name in the note', () => {
    expect(
      mergeMarks([mark({ label: 'Monday' })], [mark({ label: 'Friday' })], false).marks,
    ).toEqual([mark({ label: 'Monday', note: 'Its name in a backup: Friday' })]);
  });

  it('deletes a topic only in a tree that was not here', () => {
    const deleted = [mark({ removed: true }), mark({ node: 'a1', removed: true })];
    expect(mergeMarks([mark({ note: 'Newer' })], deleted, false).marks).toEqual([]);
    expect(mergeMarks([], deleted, true).marks).toEqual(deleted);
  });
});
