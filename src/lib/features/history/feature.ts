import type { Feature } from '$lib/state/feature';
import { onChange } from '$lib/storage/changes';
import { readSetting } from '$lib/storage/settings';
import { HISTORY_SETTING } from './setting';

export default {
  commands: [
    {
      id: 'history.keep',
      title: 'Keep a folder for my agents',
      run: ({ dialogs }) => dialogs.open('history', {}),
    },
  ],
  dialogs: [{ id: 'history', component: () => import('./HistoryDialog.svelte') }],
  settings: [
    {
      title: 'History for your agents',
      order: 55,
      component: () => import('./HistorySettings.svelte'),
    },
  ],
  async start(app) {
    if (app.storageProblem) return;
    const keep = async (): Promise<void> => {
      const { keeper } = await import('./keeper.svelte');
      keeper.start();
      await keeper.warnIfBehind(app);
    };
    onChange(({ ids }) => ids?.includes(HISTORY_SETTING) && app.attempt(keep));
    if (await readSetting(HISTORY_SETTING)) await keep();
  },
} satisfies Feature;
