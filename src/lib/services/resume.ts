import { compareNodes, type Comparison } from '$lib/core/compare/compare';
import { comparisonMarkdown } from '$lib/core/compare/markdown';
import {
  decisionCards,
  listDecisions,
  type Decision,
  type DecisionRow,
} from '$lib/core/resume/decision-cards';
import type { LoadEvents } from '$lib/core/model/session';
import { redactAroundMarker, redactingLoader } from '$lib/core/session-files/redacting';
import { makeBrief } from '$lib/core/resume/brief';
import type { Brief, BriefRequest } from '$lib/core/resume/request';
import { estimateTokens } from '$lib/core/text/tokens';
import { outgoingRedactor } from './outgoing';
import { getSession, loadEvents } from './sessions';

export const resume = {
  async brief(id: string, request: BriefRequest): Promise<Brief> {
    const [session, redactor] = await Promise.all([getSession(id), outgoingRedactor('self')]);
    const brief = await makeBrief(session, redactingLoader(loadEvents, redactor), request);
    const markdown = redactAroundMarker(brief.markdown, redactor);
    return { ...brief, markdown, tokens: estimateTokens(markdown) };
  },

  /** A brief that the user edited, as it may leave. */
  async checkEdited(markdown: string): Promise<string> {
    return redactAroundMarker(markdown, await outgoingRedactor('self'));
  },

  async decision(id: string, node: string): Promise<Decision | undefined> {
    return decisionCards(await getSession(id), loadEvents, node);
  },

  async decisions(id: string): Promise<DecisionRow[]> {
    return listDecisions(await getSession(id));
  },

  async compare(id: string, a: string, b: string): Promise<Comparison> {
    return compareNodes(await getSession(id), loadEvents, a, b);
  },

  /** It is meant for other people, so personal data is masked too. */
  async comparisonText(id: string, a: string, b: string): Promise<string> {
    const [session, redactor] = await Promise.all([getSession(id), outgoingRedactor('others')]);
    // The folder tells the user's name, which is then masked wherever it stands.
    redactor.text(session.summary.folder ?? '');
    // Texts are masked before they are shortened. Paths must still match until the end.
    const load: LoadEvents = async (wanted) =>
      (await loadEvents(wanted)).map((event) =>
        'changes' in event
          ? { ...redactor.deep(event), changes: event.changes }
          : redactor.deep(event),
      );
    const comparison = await compareNodes(session, load, a, b);
    return comparisonMarkdown(redactor.scrub(redactor.deep(comparison)));
  },
};
