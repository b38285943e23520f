/**
 * Every way in which a session's text leaves Coppice, but the backup. The worker's `exits` service
 * is made from these lists, and one test sends planted secrets through each entry.
 */

import { hitsIn, listSessions, namesOf, transcriptOf } from '../agent-tools/answers';
import { nodeNamed } from '../agent-tools/names';
import { moreLines, pageOf, type Paging } from '../agent-tools/page';
import { describeTree } from '../agent-tools/tree';
import { compareNodes } from '../compare/compare';
import { comparisonMarkdown } from '../compare/markdown';
import { loadDocument } from '../export/document';
import { entreeJson, loadTopics } from '../export/entree';
import { hitsMarkdown } from '../export/hits';
import { documentMarkdown, recapMarkdown } from '../export/markdown';
import { textTree, type TreeStyle } from '../export/text-tree';
import { linesOnShow } from '../export/view-lines';
import { standUp } from '../export/stand-up';
import { historyFiles } from '../history/session';
import { historyTop } from '../history/top';
import { filesPatch, filesZip } from '../files/restore';
import { labelsRequest, optionsRequest } from '../model-help/request';
import { titleOf, type Outgoing } from '../outgoing/outgoing';
import { DEFAULT_SHARE, type Selection } from '../outgoing/selection';
import { mapText } from '../redact/walk';
import { cutFor, makeBrief } from '../resume/brief';
import type { Brief, BriefRequest } from '../resume/request';
import type { Hit } from '../search/hit';
import type { Target } from '../session-files/agents';
import { makeSessionFile } from '../session-files/session-file';
import { checkoutOf, siteOf } from '../session-files/site';
import { shareFileOf, shareJson } from '../share/make';
import { sharePage } from '../share/page';
import { shorten } from '../text/shorten';
import { estimateTokens } from '../text/tokens';
import type { OnShow } from '../view/on-show';
import { recapSections } from '../view/recap';
import { pictureSheet, printSheet } from '../view/sheet';
import { exit, libraryExit } from './exit';

type Where = Parameters<typeof cutFor>[1];
type Pair = { a: string; b: string };

const compared = async ({ session, load }: Outgoing, { a, b }: Pair): Promise<string> =>
  comparisonMarkdown(await compareNodes(session, load, a, b));

/** The page adds what the user typed and their own topics, which the session does not hold. */
function typedInto({ mask }: Outgoing, request: BriefRequest): BriefRequest {
  const { goal, explore, added, edits } = request;
  return { ...request, ...mapText({ goal, explore, added, edits }, (text) => mask(text)) };
}

async function brief(out: Outgoing<'agent'>, request: BriefRequest): Promise<Brief> {
  const made = await makeBrief(out, typedInto(out, request));
  // A listed word can form where texts are joined, or lose the Markdown that hid it.
  const markdown = out.mask(made.markdown);
  return { ...made, markdown, tokens: estimateTokens(markdown) };
}

const asShare = (request: Selection): Selection => {
  const { part, level, thinking, notes, removed } = { ...DEFAULT_SHARE, ...request };
  return { part, level, thinking, notes, removed };
};

export const EXITS = {
  shareFile: exit('others', async (out) => shareJson(await shareFileOf(out)), asShare),
  sharePage: exit(
    'others',
    (out, { styles }: Selection & { styles: string }) => sharePage(out, styles),
    asShare,
  ),
  markdown: exit(
    'others',
    async (out, request: { node: string; full: boolean }) =>
      documentMarkdown(await loadDocument(out, request)),
    ({ node }) => ({ part: { kind: 'branch', nodes: [node] } }),
  ),
  recap: exit('others', (out) => recapMarkdown(titleOf(out), recapSections(out))),
  textTree: exit('others', async (out, { onShow, style }: { onShow: OnShow; style: TreeStyle }) =>
    textTree(await linesOnShow(out, onShow), style),
  ),
  entree: exit('others', async (out) => entreeJson(await loadTopics(out), Date.now())),
  picture: exit('others', (out, { onShow }: { onShow: OnShow }) => pictureSheet(out, onShow)),
  print: exit('others', (out, { onShow }: { onShow: OnShow }) => printSheet(out, onShow)),
  comparison: exit('others', compared),
  // A chat is another party, and a notification is shown outside the page and kept by the system.
  labelsRequest: exit('others', (out, { budget }: { budget: number }) =>
    labelsRequest(out, budget),
  ),
  optionsRequest: exit('others', (out, request: { decision: string; budget: number }) =>
    optionsRequest(out, request.decision, request.budget),
  ),
  notification: exit('others', (out) => {
    const { agent, state, lastReply = '' } = out.session.summary;
    const news = state === 'waiting' ? 'is waiting for you' : 'finished';
    return { title: `${agent} ${news}: ${titleOf(out)}`, body: lastReply };
  }),

  brief: exit('agent', brief),
  editedBrief: exit('agent', ({ mask }, { markdown }: { markdown: string }) => mask(markdown)),
  sessionFile: exit('agent', (out, request: BriefRequest & { target: Target }) =>
    makeSessionFile(out, typedInto(out, request), request.target),
  ),
  site: exit('agent', ({ session }, where: Where) => siteOf(session, where)),
  checkout: exit('agent', checkoutOf),
  filesZip: exit('agent', (out, where: Where) => filesZip(out, cutFor(out.session, where))),
  undoPatch: exit('agent', (out, where: Where) =>
    filesPatch(out, cutFor(out.session, where), 'undo'),
  ),
  redoPatch: exit('agent', (out, where: Where) =>
    filesPatch(out, cutFor(out.session, where), 'redo'),
  ),
  history: exit('agent', historyFiles),
  hits: exit('agent', (out, { hits }: { hits: Hit[] }) => hitsMarkdown(out, hits)),
  toolTranscript: exit('agent', transcriptOf),
  toolTree: exit('agent', describeTree),
  toolFind: exit('agent', ({ nodes }, { name }: { name: string }) => nodeNamed(nodes, name).id),
  toolNames: exit('agent', (out, { nodes }: { nodes: string[] }) => namesOf(out, nodes)),
  toolHits: exit('agent', (out, { hits }: { hits: Hit[] }) => hitsIn(out, hits)),
  toolComparison: exit('agent', async (out, request: Pair & Paging) => {
    const lines = (await compared(out, request)).split('\n');
    const page = pageOf(lines, request, (line) => shorten(line, 2000));
    return page.items.join('\n') + moreLines(page);
  }),
};

export const LIBRARY_EXITS = {
  standUp: libraryExit('others', standUp),
  historyTop: libraryExit('agent', historyTop),
  toolSessions: libraryExit('agent', listSessions),
};
