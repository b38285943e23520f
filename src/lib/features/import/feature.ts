import { eager, type Feature } from '$lib/state/feature';
import DropTarget from './DropTarget.svelte';
import ImportStatus from './ImportStatus.svelte';
import OpenFiles from './OpenFiles.svelte';
import Welcome from './Welcome.svelte';

const group = 'Getting around';

const pick = (inputId: string): void => document.getElementById(inputId)?.click();

export default {
  pages: [{ id: 'welcome', title: 'Import', component: eager(Welcome) }],
  slots: [
    { slot: 'topBar', order: 90, component: eager(OpenFiles) },
    { slot: 'overlay', component: eager(ImportStatus) },
    { slot: 'overlay', component: eager(DropTarget) },
  ],
  dialogs: [{ id: 'import-report', component: () => import('./Report.svelte') }],
  commands: [
    { id: 'import.files', title: 'Open files', group, keys: ['O'], run: () => pick('open-files') },
    {
      id: 'import.folder',
      title: 'Open a folder',
      group,
      keys: ['Shift+O'],
      run: () => pick('open-folder'),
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
  start() {
    // After the page is usable and before a file arrives, so that an import starts at once.
    setTimeout(
      () =>
        import('$lib/platform/importer').then(
          (importer) => importer.warmUp(),
          () => undefined,
        ),
      100,
    );
  },
} satisfies Feature;
