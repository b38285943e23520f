import { eager, type Feature } from '$lib/state/feature';
import { sessionClient } from '$lib/state/workspace.svelte';
import { dropDeadImports } from '$lib/storage/pending';
import { choose } from './choose';
import DropTarget from './DropTarget.svelte';
import ImportStatus from './ImportStatus.svelte';
import OpenFiles from './OpenFiles.svelte';
import Welcome from './Welcome.svelte';

const group = 'Getting around';

export default {
  pages: [{ id: 'welcome', title: 'Import', component: eager(Welcome) }],
  slots: [
    { slot: 'topBar', order: 90, component: eager(OpenFiles) },
    { slot: 'overlay', component: eager(ImportStatus) },
    { slot: 'overlay', component: eager(DropTarget) },
  ],
  dialogs: [{ id: 'import-report', component: () => import('./Report.svelte') }],
  commands: [
    {
      id: 'import.files',
      title: 'Open files',
      group,
      keys: ['O'],
      run: (app) => choose(app, 'files'),
    },
    {
      id: 'import.folder',
      title: 'Open a folder',
      group,
      keys: ['Shift+O'],
      run: (app) => choose(app, 'folder'),
    },
    {
      id: 'import.sample',
      title: 'Try a sample session',
      run: ({ importer }) =>
        importer.add(
          import('./sample/sample').then((sample) => sample.sampleFiles()),
          { restoreDeleted: true },
        ),
    },
    {
      id: 'import.cancel',
      title: 'Cancel the import',
      when: ({ importer }) => importer.status === 'working',
      run: ({ importer }) => importer.cancel(),
    },
    {
      id: 'import.report',
      title: 'Show the last import’s report',
      when: ({ importer }) => importer.report,
      run: ({ dialogs, importer }) =>
        dialogs.open('import-report', { report: importer.report, message: importer.message }),
    },
  ],
  async start({ storageProblem, importer }) {
    if (!storageProblem) void dropDeadImports().catch(() => undefined);
    await importer.upgrade();
  },
  warmUp: () =>
    Promise.all(
      [import('$lib/platform/importer'), sessionClient()].map(async (client) =>
        (await client).warmUp(),
      ),
    ),
} satisfies Feature;
