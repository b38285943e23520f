import { tick } from 'svelte';
import type { App } from '$lib/state/app.svelte';
import { inSession, type Command } from '$lib/state/feature';
import type { OpenSession } from '$lib/state/session.svelte';
import { narrow } from '$lib/ui/narrow';
import { focusPane, focusTree } from './focus';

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

function uncoverTree(session: OpenSession): void {
  if (narrow.current) session.paneOpen = false;
  else if (session.paneWide) session.paneWide = false;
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
    ...inSession((session, app) => {
      showView(app, id);
      uncoverTree(session);
      return focusTree();
    }),
  })),
  ...features.paneTabs.map(({ id, title }) => ({
    id: `pane.${id}`,
    title: `Show the ${title} tab`,
    ...inSession((session) => {
      session.paneOpen = true;
      session.tab = id;
    }),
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
    title: 'Close the pane',
    group: view,
    keys: ['Escape'],
    when: ({ session }) => session?.paneOpen,
    run: ({ session }) => {
      if (session?.paneWide) uncoverTree(session);
      else if (session) session.paneOpen = false;
      return focusTree();
    },
  },
  {
    id: 'pane.focus',
    title: 'Move between the tree and the pane',
    group: view,
    keys: ['D'],
    ...inSession((session) => {
      if (document.activeElement?.closest('#detail') && !session.paneWide) return focusTree();
      session.paneOpen = true;
      return focusPane();
    }),
  },
  {
    id: 'pane.wide',
    title: 'Give the pane the whole window',
    group: view,
    keys: ['Z'],
    ...inSession((session) => {
      if (session.paneWide) uncoverTree(session);
      else if (narrow.current) session.paneOpen = true;
      else session.paneWide = true;
      return session.paneWide ? focusPane() : focusTree();
    }),
  },
  {
    id: 'filter.text',
    title: 'Filter by text',
    group: filter,
    keys: ['/'],
    ...inSession(async (session) => {
      uncoverTree(session);
      await tick();
      document.getElementById('filter')?.focus();
    }),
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
