import { handleOf, nodeByHandle, nodeNamed } from '$lib/core/agent-tools/names';
import { moreLines, pageOf, type Paging } from '$lib/core/agent-tools/page';
import type { Input } from '$lib/core/agent-tools/schemas';
import { describeTree } from '$lib/core/agent-tools/tree';
import { publicNodes, visibleNodes } from '$lib/core/agent-tools/visible';
import { compareNodes } from '$lib/core/compare/compare';
import { comparisonMarkdown } from '$lib/core/compare/markdown';
import { decisionCards } from '$lib/core/resume/decision-cards';
import { applyMarks, type MarkedNode } from '$lib/core/annotations/apply';
import { labelsRequest, optionsRequest, type ModelRequest } from '$lib/core/model-help/request';
import type { Mark } from '$lib/core/model/mark';
import type { LoadEvents } from '$lib/core/model/session';
import { redactingLoader } from '$lib/core/session-files/redacting';
import type { Redactor } from '$lib/core/redact/redactor';
import { mapText } from '$lib/core/redact/walk';
import { makeBrief } from '$lib/core/resume/brief';
import { shorten } from '$lib/core/text/shorten';
import { outgoingRedactor, redactFor } from './outgoing';
import { getSession, loadEvents } from './sessions';

const visible = async (id: string, marks: Mark[]): Promise<MarkedNode[]> =>
  visibleNodes(await getSession(id), marks, await outgoingRedactor('self'));

const publicLoader = (redactor: Redactor): LoadEvents =>
  redactingLoader(
    async (wanted) =>
      (await loadEvents(wanted)).map((event) => (event.private ? mapText(event, () => '') : event)),
    redactor,
  );

/** A chat is another party, so personal data is masked too. The folder tells the user's name. */
async function chatRedactor(folder = ''): Promise<Redactor> {
  const redactor = await outgoingRedactor('others');
  redactor.text(folder);
  return redactor;
}

/** What agent tools and requests to the user's model may tell. */
export const tools = {
  redact: (value: unknown): Promise<unknown> => redactFor('self', value),

  async tree(id: string, marks: Mark[], input: Input<'get_tree'>): Promise<string> {
    return describeTree(await visible(id, marks), input);
  },

  /** The id of the node that an agent means. */
  async find(id: string, marks: Mark[], name: string): Promise<string> {
    const known = nodeByHandle(applyMarks((await getSession(id)).nodes, marks), name);
    return (known ?? nodeNamed(await visible(id, marks), name)).id;
  },

  /** Handles and labels of some nodes, by id. They have yet to pass `redact`. */
  async names(
    id: string,
    marks: Mark[],
    ids: string[],
  ): Promise<Map<string, { node: string; label: string }>> {
    const wanted = new Set(ids);
    const nodes = applyMarks(publicNodes(await getSession(id)), marks);
    return new Map(
      nodes
        .filter((node) => wanted.has(node.id))
        .map((node) => [node.id, { node: handleOf(node), label: node.label }]),
    );
  },

  async compare(id: string, a: string, b: string, paging: Paging): Promise<string> {
    const [session, redactor] = await Promise.all([getSession(id), outgoingRedactor('self')]);
    const shown = publicNodes(session);
    const hidden = new Map(
      session.nodes.flatMap((node, at) =>
        shown[at] === node ? [] : [[node.label, shown[at]?.label]],
      ),
    );
    const comparison = mapText(
      await compareNodes(session, publicLoader(redactor), a, b),
      (text) => hidden.get(text) ?? text,
    );
    const lines = comparisonMarkdown(redactor.scrub(redactor.deep(comparison))).split('\n');
    const page = pageOf(lines, paging, (line) => shorten(line, 2000));
    return page.items.join('\n') + moreLines(page);
  },

  async labelsRequest(id: string, marks: Mark[], budget: number): Promise<ModelRequest> {
    const session = await getSession(id);
    const redactor = await chatRedactor(session.summary.folder);
    const load = publicLoader(redactor);
    const nodes = visibleNodes(session, marks, redactor);
    return labelsRequest(
      session,
      nodes,
      async (wanted) => redactor.scrub(await load(wanted)),
      budget,
    );
  },

  async optionsRequest(id: string, node: string, budget: number): Promise<ModelRequest> {
    const session = await getSession(id);
    const redactor = await chatRedactor(session.summary.folder);
    const load = publicLoader(redactor);
    const decision = await decisionCards(session, load, node);
    if (!decision) throw new Error('This node is not a decision.');
    const size = budget > 2000 ? 'standard' : 'short';
    const { markdown } = await makeBrief(session, load, {
      node,
      mode: 'fork',
      size,
      language: 'auto',
    });
    // Without its origin marker, so that the chat never joins this session as a fork.
    const background = markdown.replace(/\(coppice origin [^)]{1,80}\)/g, '');
    const data = { decision, background };
    const masked = redactor.scrub<typeof data>(redactor.deep(data));
    return optionsRequest(session.summary.id, masked.decision, masked.background, budget);
  },
};
