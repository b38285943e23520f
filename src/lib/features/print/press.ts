import { flushSync, mount, unmount } from 'svelte';
import { Redactor } from '$lib/core/redact/redactor';
import { runLines } from '$lib/core/view/run-lines';
import { shorten } from '$lib/core/text/shorten';
import { aboutSheet } from '$lib/core/view/about';
import { rowsToPrint } from '$lib/core/view/print';
import { captionOf, runCaption, textsToMask, type Caption, type Sheet } from '$lib/core/view/sheet';
import type { App } from '$lib/state/app.svelte';
import { runFacts } from '$lib/state/run-facts.svelte';
import type { OpenSession } from '$lib/state/session.svelte';
import Pages from './Pages.svelte';

/** Up to this size, about fifty pages, Run prints every turn's run. Past it, those that are unfolded. */
const MOST_NODES_IN_FULL = 1500;

/** Waits for what the view shows beyond the tree. The browser's own Print finds it loaded by the view. */
export async function prepare(session: OpenSession, { view }: App): Promise<void> {
  if (view === 'run') await runFacts(session).load();
}

function captionsOf(session: OpenSession, view: string | undefined): Caption[] {
  const {
    folding: { isOpen },
    matches,
    filtering,
    nodes,
    summary,
  } = session;
  const inFull = view === 'run' && !filtering && nodes.length <= MOST_NODES_IN_FULL;
  const rows = rowsToPrint(
    (opens) => session.project(opens),
    (node) => isOpen(node) || (inFull && node.kind === 'turn'),
    matches,
  ).slice(1);
  return view === 'run'
    ? runLines(rows, runFacts(session).byNode, summary).map(runCaption)
    : rows.map(captionOf);
}

function maskedSheet(session: OpenSession, { settings, view }: App): Sheet {
  const { summary, title, filters } = session;
  const { words, subagents } = settings.values;
  const captions = captionsOf(session, view);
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
