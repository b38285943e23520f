import type { App } from '$lib/state/app.svelte';
import { eager, inSession, type Feature } from '$lib/state/feature';
import Ask from './Ask.svelte';
import Confirm from './Confirm.svelte';
import { switchCommands, viewCommands } from './view-commands';

const group = 'Getting around';

function stepTab({ workspace, session }: App, by: number): Promise<void> | undefined {
  const { entries } = workspace.tabs;
  const at = entries.findIndex(({ id }) => id === session?.id);
  const next = entries.at((at < 0 ? Math.min(by, 0) : at + by) % entries.length);
  return next && workspace.open(next.id);
}

const hasTabs = (app: App): number => app.workspace.tabs.entries.length;

export default {
  commands: [
    {
      id: 'tab.next',
      title: 'Next tab',
      group,
      keys: [']'],
      when: hasTabs,
      run: (app) => stepTab(app, 1),
    },
    {
      id: 'tab.previous',
      title: 'Previous tab',
      group,
      keys: ['['],
      when: hasTabs,
      run: (app) => stepTab(app, -1),
    },
    {
      id: 'tab.close',
      title: 'Close tab',
      group,
      keys: ['W'],
      ...inSession((session, app) => app.workspace.closeTab(session)),
    },
    {
      id: 'session.delete',
      title: 'Delete session…',
      when: ({ session }) => session && !session.preview,
      run: (app) => app.session && app.deleteSessions([app.session.id]),
    },
    {
      id: 'session.resume',
      title: 'Resume from the end of the session',
      ...inSession((session) => {
        const end = session.nodes.findLast(({ tip }) => tip) ?? session.nodes[0];
        if (end) session.goTo(end.id, { tab: 'resume', mode: 'continue', stay: true });
      }),
    },
    {
      id: 'keys.show',
      title: 'Keyboard shortcuts',
      group,
      keys: ['?'],
      run: (app) => app.dialogs.open('keys'),
    },
    ...viewCommands,
  ],
  dialogs: [
    { id: 'confirm', component: eager(Confirm) },
    { id: 'ask', component: eager(Ask) },
    { id: 'keys', component: () => import('./KeysSheet.svelte') },
  ],
  start(app) {
    app.commands.add([
      ...switchCommands(app),
      ...app.features.pages.map(({ id, title }) => ({
        id: `page.${id}`,
        title: `Go to ${title}`,
        run: () => app.router.go({ page: id }),
      })),
    ]);
  },
} satisfies Feature;
