import { compareNodes, type Comparison } from '$lib/core/compare/compare';
import {
  decisionCards,
  listDecisions,
  type Decision,
  type DecisionRow,
} from '$lib/core/resume/decision-cards';
import { getSession, loadEvents } from './sessions';

/** What the page shows of decisions and comparisons. Whatever leaves it is made by an exit. */
export const resume = {
  async decision(id: string, node: string): Promise<Decision | undefined> {
    return decisionCards(await getSession(id), loadEvents, node);
  },

  async decisions(id: string): Promise<DecisionRow[]> {
    return listDecisions(await getSession(id));
  },

  async compare(id: string, a: string, b: string): Promise<Comparison> {
    return compareNodes(await getSession(id), loadEvents, a, b);
  },
};
