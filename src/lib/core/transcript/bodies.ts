import type { Context } from '../model/events';
import type { LoadEvents, Session } from '../model/session';
import { groupLine, type Phrase } from './group-line';
import { linesOf } from './lines';
import { layoutOf, type FilledRow } from './rows';
import { spendingOf, type Spending } from './spending';
import { loadItems, type Item } from './transcript';

/** The text of one row of the reader. A folded call's input and output load apart. */
export interface RowBody {
  items: Item[];
  /** `calls`: its folded line. */
  phrases?: Phrase[];
  /** Text that the client gave the model here. */
  context?: Context[];
  /** `end`: tokens, cost and model. */
  spending?: Spending;
  /** `agent`: the line with the subagent's own work, where its log was imported. */
  opens?: string;
}

async function bodyOf(session: Session, row: FilledRow, load: LoadEvents): Promise<RowBody> {
  const { kind, node, events, links } = row;
  if (kind === 'end') return { items: [], spending: spendingOf(session, node) };
  const [items, linked] = await Promise.all([
    loadItems(session, events, load, () => kind === 'asking'),
    load(links),
  ]);
  return {
    // Some agents log that the model thought, but not what.
    items: items.filter(({ said }) => said?.kind !== 'thinking' || said.text),
    phrases: kind === 'calls' ? groupLine(session, events) : undefined,
    context: [...items.flatMap(({ said }) => said ?? []), ...linked].flatMap(
      (event) => ('context' in event && event.context) || [],
    ),
    opens: kind === 'agent' && linesOf(session).lineOf(node) === node ? node : undefined,
  };
}

/** A row that the line no longer has comes back empty. */
export function loadBodies(
  session: Session,
  line: string,
  keys: string[],
  load: LoadEvents,
): Promise<RowBody[]> {
  const { rows } = layoutOf(session, line);
  return Promise.all(
    keys.map(async (key) => {
      const row = rows.get(key);
      return row ? bodyOf(session, row, load) : { items: [] };
    }),
  );
}
