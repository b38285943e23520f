import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyMarks } from '../../../src/lib/core/annotations/apply';
import { reversed, writesFor, type MarkChange } from '../../../src/lib/core/annotations/change';
import { MarkEditor } from '../../../src/lib/core/annotations/editor';
import type { Mark } from '../../../src/lib/core/model/mark';
import { treeOf } from '../../support/nodes';

const TREE = treeOf(
  ['a', 'session', 'topic', { number: '1' }],
  ['b', 'a', 'topic'],
  ['c', 'session', 'topic'],
);

function write(marks: Mark[], changes: MarkChange[]) {
  const { save, remove } = writesFor(changes, marks);
  const touched = (mark: Mark) =>
    [...save, ...remove].some(({ thread, node }) => thread === mark.thread && node === mark.node);
  return [...marks.filter((mark) => !touched(mark)), ...save];
}

function edit(marks: Mark[], change: (editor: MarkEditor) => unknown, format = 'entree') {
  const editor = new MarkEditor({ id: 't', format }, TREE, marks);
  change(editor);
  return { changes: editor.changes(), marks: write(marks, editor.changes()) };
}

const links = (marks: Mark[]) =>
  applyMarks(TREE, marks)
    .slice(1)
    .map(({ parent, label }) => `${parent}/${label}`);

test('a mark goes when it says nothing any more', () => {
  const { marks } = edit([], (editor) => editor.star('a'));
  expect(marks).toEqual([{ thread: 't', node: 'a', star: true, seenAs: { number: '1' } }]);
  expect(edit(marks, (editor) => editor.star('a', false)).marks).toEqual([]);
});

test('the user’s label beats the model’s, and an empty one brings that back', () => {
  const { marks } = edit([], (editor) => {
    editor.setModelText('a', { label: 'By model' });
    editor.rename('a', ' Mine\n');
  });
  expect(applyMarks(TREE, marks)[1]).toMatchObject({ label: 'Mine', loggedLabel: 'a' });
  expect(links(edit(marks, (editor) => editor.rename('a', '')).marks)[0]).toBe('session/By model');
});

test('a pick is recorded and stars the node', () => {
  const { marks } = edit([], (editor) => {
    editor.recordPick('a', 'fork');
    editor.recordPick('a', 'continue');
  });
  expect(marks).toMatchObject([{ star: true, picks: [{ mode: 'fork' }, { mode: 'continue' }] }]);
});

test('marks from threads that joined later stay under their thread, and all change', () => {
  const stored: Mark[] = [
    { thread: 'x', node: 'a', star: true, note: 'kept' },
    { thread: 'y', node: 'a', star: true },
  ];
  expect(edit(stored, (editor) => editor.star('a', false)).marks).toEqual([
    { thread: 'x', node: 'a', note: 'kept', seenAs: { number: '1' } },
  ]);
});

test('a log’s own nodes cannot be moved or deleted, and no node goes under itself', () => {
  expect(() => edit([], (editor) => editor.remove('a'), 'claude-code')).toThrow(/you added/);
  expect(() => edit([], (editor) => editor.move('a', 'b'))).toThrow(/under itself/);
  expect(() => edit([], (editor) => editor.star('gone'))).toThrow(/not in this session/);
});

test('deleting takes the whole subtree, and leaves what was moved out of it', () => {
  const { marks } = edit([], (editor) => {
    editor.add('a', 'insight', 'Under a');
    editor.move('b', 'c');
    editor.remove('a');
  });
  expect(links(marks)).toEqual(['session/c', 'c/b']);
});

test('an added node whose parent is gone, or that merged marks put in a cycle, is still shown', () => {
  const added = { kind: 'topic', time: 1 } as const;
  expect(
    links([
      { thread: 't', node: 'x', label: 'x', added, parent: 'gone' },
      { thread: 't', node: 'a', parent: 'b' },
    ]),
  ).toEqual(['session/c', 'session/x', 'session/a', 'a/b']);
});

test('an undo spares what was changed elsewhere since', () => {
  const starred = edit([], (editor) => editor.star('a'));
  const noted = edit(starred.marks, (editor) => editor.note('a', 'from another tab'));
  const [mark] = write(noted.marks, reversed(starred.changes));
  expect([mark?.star, mark?.note]).toEqual([undefined, 'from another tab']);
});

test('any edits keep a tree, and undoing them all leaves no mark', () => {
  const step = fc.tuple(
    fc.constantFrom('add', 'move', 'remove', 'star', 'rename'),
    fc.nat(),
    fc.nat(),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25 }), (steps) => {
      let marks: Mark[] = [];
      const history: MarkChange[][] = [];
      for (const [action, first, second] of steps) {
        const nodes = applyMarks(TREE, marks);
        const [id, other] = [first, second].map((at) => nodes[at % nodes.length]!.id) as [
          string,
          string,
        ];
        try {
          const done = edit(marks, (editor) => {
            if (action === 'add') editor.add(id, 'topic', 'New');
            else if (action === 'star') editor.star(id);
            else editor[action](id, other);
          });
          marks = done.marks;
          history.push(done.changes);
        } catch (error) {
          expect(String(error)).toMatch(/you added|under itself/);
        }
        const seen = new Set<string | null>([null]);
        for (const node of applyMarks(TREE, marks)) {
          expect(seen.has(node.parent) && !seen.has(node.id)).toBe(true);
          seen.add(node.id);
        }
      }
      expect(history.reduceRight((now, changes) => write(now, reversed(changes)), marks)).toEqual(
        [],
      );
    }),
    { seed: 5, numRuns: 100 },
  );
});
