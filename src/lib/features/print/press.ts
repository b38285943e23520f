import { flushSync, mount, unmount } from 'svelte';
import { Redactor } from '$lib/core/redact/redactor';
import { shorten } from '$lib/core/text/shorten';
import { aboutSheet } from '$lib/core/view/about';
import { rowsToPrint } from '$lib/core/view/print';
import { captionOf, textsToMask, type Sheet } from '$lib/core/view/sheet';
import type { App } from '$lib/state/app.svelte';
import type { OpenSession } from '$lib/state/session.svelte';
import Pages from './Pages.svelte';

function maskedSheet(session: OpenSession, { settings }: App): Sheet {
  const { summary, title, filters, folding, matches } = session;
  const { words, subagents } = settings.values;
  const rows = rowsToPrint((isOpen) => session.project(isOpen), folding.isOpen, matches);
  const captions = rows.slice(1).map(captionOf);
  const sheet = { title, about: aboutSheet(summary, filters, subagents), captions };
  const { texts, fill } = textsToMask(sheet, summary.folder);
  const redactor = new Redactor({ words: [...words], maskPersonal: true });
  return fill(redactor.scrub<string[]>(redactor.deep(texts)));
}

/** Draws the open view as pages in `paper` before it returns, and gives the way to clear them. */
export function typeset(session: OpenSession, app: App, paper: HTMLElement): () => void {
  const { title } = document;
  // Browsers put the document's title in the page's header and in the PDF's name.
  document.title = 'Coppice';
  const sheet = maskedSheet(session, app);
  document.title = sheet.title;
  const { style } = document.documentElement;
  style.setProperty('--running-title', `"${CSS.escape(shorten(sheet.title, 80))}"`);
  const pages = mount(Pages, { target: paper, props: { sheet, view: app.view } });
  flushSync();
  return () => {
    void unmount(pages);
    style.removeProperty('--running-title');
    document.title = title;
  };
}
