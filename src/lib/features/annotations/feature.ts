import type { MarkedNode } from '$lib/core/annotations/apply';
import { isMovable } from '$lib/core/annotations/editor';
import type { App } from '$lib/state/app.svelte';
import { drafts } from '$lib/state/drafts';
import type { Command, Feature } from '$lib/state/feature';
import type { OpenSession } from '$lib/state/session.svelte';
import {
  add,
  addBeside,
  move,
  newTree,
  remove,
  rename,
  saveText,
  toggleStar,
  type NodeAction,
} from './actions';
import { typeAhead } from './type-ahead';

const group = 'Your notes';

type Target = (session: OpenSession) => MarkedNode | undefined;

const root: Target = (session) => session.nodes[0];
const selected: Target = (session) => session.byId.get(session.selected?.id ?? '');
const selectedOrRoot: Target = (session) => (session.selected ? selected(session) : root(session));
const movable: Target = (session) => {
  const node = selected(session);
  return node && isMovable(node, session.summary.format) ? node : undefined;
};

/** A preview is not stored yet, so nothing can be marked in it. */
function on(target: Target, action: NodeAction): Pick<Command, 'group' | 'when' | 'run'> {
  const nodeIn = ({ session }: App): MarkedNode | undefined =>
    session && !session.preview ? target(session) : undefined;
  return {
    group,
    when: nodeIn,
    run(app) {
      const node = nodeIn(app);
      return node && app.session && action(node, app.session, app);
    },
  };
}

async function announce(app: App, verb: string, step: Promise<string | undefined>): Promise<void> {
  const title = await step;
  if (title) app.toast(`${verb}: ${title}`);
}

export default {
  start: (app) =>
    drafts.recover(['note', 'text'], async (place, textFor) => {
      if (app.library.find(place.session)) await saveText(app, place, textFor);
    }),
  commands: [
    { id: 'node.star', title: 'Star or unstar', keys: ['S'], ...on(selected, toggleStar) },
    { id: 'node.rename', title: 'Rename…', keys: ['R', 'F2'], ...on(selected, rename) },
    {
      id: 'node.note',
      title: 'Write a note',
      keys: ['N'],
      ...on(selected, async (node, session) => {
        session.select(node.id, { tab: 'notes' });
        await typeAhead('note');
      }),
    },
    {
      id: 'node.addTopic',
      title: 'Add a topic…',
      keys: ['A'],
      ...on(selectedOrRoot, add('topic')),
    },
    {
      id: 'node.addBeside',
      title: 'Add a topic beside…',
      keys: ['Shift+A'],
      ...on(movable, addBeside),
    },
    { id: 'node.addBranch', title: 'Add a branch…', ...on(selectedOrRoot, add('branch')) },
    { id: 'node.addInsight', title: 'Add an insight…', ...on(selectedOrRoot, add('insight')) },
    { id: 'node.move', title: 'Move under…', keys: ['M'], ...on(movable, move) },
    {
      id: 'node.delete',
      title: 'Delete node',
      keys: ['Delete', 'Backspace'],
      ...on(movable, remove),
    },
    { id: 'session.rename', title: 'Rename the session…', ...on(root, rename) },
    { id: 'tree.new', title: 'New empty tree…', run: newTree },
    {
      id: 'annotations.undo',
      title: 'Undo',
      group,
      keys: ['Mod+Z'],
      when: ({ annotations, session }) => annotations.lastDone(session?.id),
      run: (app) => announce(app, 'Undone', app.annotations.undo(app.session?.id)),
    },
    {
      id: 'annotations.redo',
      title: 'Redo',
      group,
      keys: ['Mod+Shift+Z', 'Mod+Y'],
      when: ({ annotations, session }) => annotations.lastUndone(session?.id),
      run: (app) => announce(app, 'Redone', app.annotations.redo(app.session?.id)),
    },
  ],
  paneTabs: [
    {
      id: 'notes',
      title: 'Notes',
      order: 40,
      when: (_, session) => !session.preview,
      component: () => import('./Notes.svelte'),
    },
  ],
  slots: [{ slot: 'paneActions', order: 80, component: () => import('./NodeActions.svelte') }],
  dialogs: [{ id: 'move-node', component: () => import('./MoveNode.svelte') }],
} satisfies Feature;
