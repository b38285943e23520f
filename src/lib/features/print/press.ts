import { shorten } from '$lib/core/text/shorten';
import type { OnShow } from '$lib/core/view/on-show';
import type { Sheet } from '$lib/core/view/sheet';
import { pacer } from '$lib/platform/tasks';
import type { App } from '$lib/state/app.svelte';
import { onShow } from '$lib/state/on-show';
import type { OpenSession } from '$lib/state/session.svelte';
import { sessionClient } from '$lib/state/workspace.svelte';

/** Pages that are drawn, with all that they were drawn from. */
let ready: { from: unknown[]; sheet: Sheet; pages: HTMLElement } | undefined;

/** All that the pages depend on. An effect that calls this runs again when any of it changes. */
export function inputsOf(session: OpenSession, { settings, view }: App): unknown[] {
  const { words, subagents, runDetail, runOutputLines } = settings.values;
  const { revision, marks, rows, filters } = session;
  return [
    session,
    revision,
    marks,
    rows,
    filters,
    view,
    words,
    subagents,
    runDetail,
    runOutputLines,
  ];
}

const isSame = (a: unknown[], b: unknown[]): boolean => a.every((input, at) => input === b[at]);

async function draw(id: string, shown: OnShow): Promise<{ sheet: Sheet; pages: HTMLElement }> {
  const [client, { drawSheet }] = await Promise.all([sessionClient(), import('./pages')]);
  const sheet = await client.sessionWorker().exits.print(id, { onShow: shown });
  const pages = document.createElement('div');
  pages.className = shown.view === 'map' ? 'boxed' : '';
  const drawing = drawSheet(sheet, pages);
  for (const pace = pacer(); !drawing.next().done;) await pace();
  return { sheet, pages };
}

/** Draws the open view as pages ahead of printing, since the browser's Print cannot wait for the worker. */
export async function prepare(session: OpenSession, app: App): Promise<void> {
  const from = inputsOf(session, app);
  if (ready && isSame(ready.from, from)) return;
  ready = { from, ...(await draw(session.id, onShow(session, app))) };
}

/** Prints what was on screen when it was asked for, even if a followed log has grown since. */
export async function printNow(session: OpenSession, app: App): Promise<void> {
  await prepare(session, app);
  if (ready?.from[0] === session) ready.from = inputsOf(session, app);
  print();
}

export function forget(): void {
  ready = undefined;
}

/** Puts the pages on `paper` if they are up to date, and gives the way to take them off. */
export function layOn(session: OpenSession, app: App, paper: HTMLElement): () => void {
  const { title } = document;
  const { style } = document.documentElement;
  const current = ready && isSame(ready.from, inputsOf(session, app)) ? ready : undefined;
  // Browsers put the document's title in the page's header and in the PDF's name.
  document.title = current?.sheet.title ?? 'Coppice';
  style.setProperty('--running-title', `"${CSS.escape(shorten(document.title, 80))}"`);
  if (current) paper.append(current.pages);
  return () => {
    current?.pages.remove();
    style.removeProperty('--running-title');
    document.title = title;
  };
}
