import type { Feature } from '$lib/state/feature';

export default {
  pages: [{ id: 'settings', title: 'Settings', component: () => import('./SettingsPage.svelte') }],
  settings: [
    { title: 'Appearance', order: 10, component: () => import('./Appearance.svelte') },
    { title: 'Import', order: 20, component: () => import('./Importing.svelte') },
  ],
  commands: (['light', 'dark', 'system'] as const).map((theme) => ({
    id: `theme.${theme}`,
    title: `Use the ${theme} theme`,
    when: ({ settings }) => settings.values.theme !== theme,
    run: ({ settings }) => settings.set('theme', theme),
  })),
} satisfies Feature;
