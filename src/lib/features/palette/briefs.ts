import type { ResumeMode } from '$lib/core/annotations/editor';
import type { ImportReport } from '$lib/core/model/import';
import { plural } from '$lib/core/text/format';
import type { App } from '$lib/state/app.svelte';
import type { PaletteItem } from '$lib/state/feature';
import { parseAddress } from './address';

/** A session that an address may mean. */
interface Target {
  title: string;
  /** Puts it on show, and says whether it is. */
  show: () => Promise<boolean>;
}

function importedTarget(app: App, report: Promise<ImportReport | undefined>): Target {
  return {
    title: 'in the session being imported',
    async show() {
      const sessions = (await report)?.sessions ?? [];
      if (sessions.length > 1)
        throw new Error(
          `The import brought ${plural(sessions.length, 'session')}. Open one first.`,
        );
      // A failed import says so itself, and a user who has moved on is left there.
      return !!app.session && app.session.id === app.library.find(sessions[0] ?? '')?.id;
    },
  };
}

/** The session in the last tab: an address works from any screen. */
function lastTarget({ library, workspace }: App): Target | undefined {
  const last =
    library.find(workspace.lastShown ?? '') ?? workspace.tabs.entries.at(-1) ?? library.sessions[0];
  return (
    last && { title: `in ${last.title}`, show: () => workspace.open(last.id).then(() => true) }
  );
}

function targetsOf(app: App, number: string, mode: ResumeMode | undefined): Target[] {
  const { session } = app;
  const { incoming } = app.importer;
  const node = session?.byNumber.get(number);
  const shown = (title: string): Target => ({ title, show: () => Promise.resolve(true) });
  if (session?.preview && node) return [shown(node.label)];
  if (incoming) return [importedTarget(app, incoming), ...(node ? [shown(node.label)] : [])];
  if (!session) return [lastTarget(app) ?? []].flat();
  // A bare number may be a word to search for, but `7 fork` can mean only one thing.
  return node || mode ? [shown(node?.label ?? `in ${session.title}`)] : [];
}

/** The items for `7` or `7 fork`. */
export function briefs(query: string, app: App): PaletteItem[] {
  const address = parseAddress(query);
  if (!address) return [];
  const { number } = address;
  const modes = address.mode ? [address.mode] : (['continue', 'fork'] as const);
  return targetsOf(app, number, address.mode).flatMap(({ title, show }) =>
    modes.map((mode) => ({
      prefix: number,
      title,
      detail: mode === 'fork' ? 'Fork: take it again' : 'Continue from here',
      run: async () => {
        app.dialogs.close();
        if (!(await show())) return;
        const target = app.session?.byNumber.get(number);
        if (!target) throw new Error(`This session has no node ${number}.`);
        app.session?.goTo(target.id, { tab: 'resume', mode });
      },
    })),
  );
}
