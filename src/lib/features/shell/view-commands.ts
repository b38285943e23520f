import type { App } from '$lib/state/app.svelte';
import { inSession, type Command } from '$lib/state/feature';

export const FILTER_SWITCHES = [
  { name: 'promptsOnly', label: 'Prompts only', key: 'Shift+P' },
  { name: 'errors', label: 'Errors', key: 'Shift+E' },
  { name: 'decisions', label: 'Decisions', key: 'Shift+D' },
  { name: 'starred', label: 'Starred', key: 'Shift+S' },
] as const;

export const SUBAGENT_MODES = [
  { mode: 'nested', label: 'Nest subagents' },
  { mode: 'flattened', label: 'Flatten subagents' },
  { mode: 'hidden', label: 'Hide subagents' },
] as const;

/** The view that was chosen last is the one that the next session opens in. */
export function showView(app: App, id: string): void {
  if (app.session) app.session.view = id;
  void app.attempt(() => app.settings.set('view', id));
}

const view = 'View';
const filter = 'Filter';

/** One for each view and each pane tab that the features brought. */
export const switchCommands = ({ features }: App): Command[] => [
  ...features.views.map(({ id, title }, index) => ({
    id: `view.${id}`,
    title: `Show the ${title} view`,
    group: view,
    keys: [String(index + 1)],
    ...inSession((_, app) => showView(app, id)),
  })),
  ...features.paneTabs.map(({ id, title }) => ({
    id: `pane.${id}`,
    title: `Show the node’s ${title} tab`,
    when: (app: App) => app.session?.selected,
    run: ({ session }: App) => session?.select(session.selected?.id, { tab: id }),
  })),
];

export const viewCommands: Command[] = [
  {
    id: 'view.unfoldAll',
    title: 'Unfold all',
    group: view,
    keys: ['Shift+ArrowRight'],
    ...inSession((session) => session.setAllOpen(true)),
  },
  {
    id: 'view.foldAll',
    title: 'Fold all',
    group: view,
    keys: ['Shift+ArrowLeft'],
    ...inSession((session) => session.setAllOpen(false)),
  },
  {
    id: 'view.resetFolds',
    title: 'Fold as at first',
    ...inSession((session) => session.folding.reset()),
  },
  {
    id: 'pane.close',
    title: 'Close the detail pane',
    group: view,
    keys: ['Escape'],
    when: ({ session }) => session?.paneOpen,
    run: ({ session }) => {
      if (document.activeElement?.closest('#detail'))
        document.querySelector<HTMLElement>('#view [tabindex="0"]')?.focus();
      if (session) session.paneOpen = false;
    },
  },
  {
    id: 'pane.focus',
    title: 'Move to the detail pane',
    group: view,
    keys: ['D'],
    when: ({ session }) => session?.selected,
    run: ({ session }) => {
      if (session) session.paneOpen = true;
      requestAnimationFrame(() => document.getElementById('detail')?.focus());
    },
  },
  {
    id: 'filter.text',
    title: 'Filter by text',
    group: filter,
    keys: ['/'],
    ...inSession(() => document.getElementById('filter')?.focus()),
  },
  ...FILTER_SWITCHES.map(({ name, label, key }) => ({
    id: `filter.${name}`,
    title: `Filter: ${label.toLowerCase()}`,
    group: filter,
    keys: [key],
    ...inSession((session) => session.filter({ [name]: !session.filters[name] })),
  })),
  {
    id: 'filter.clear',
    title: 'Clear filters',
    group: filter,
    keys: ['Shift+X'],
    when: ({ session }) => session?.filtering,
    run: ({ session }) => session?.clearFilters(),
  },
  ...SUBAGENT_MODES.map(({ mode, label }) => ({
    id: `subagents.${mode}`,
    title: label,
    ...inSession((_, app) => app.settings.set('subagents', mode)),
  })),
];
