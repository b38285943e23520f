import type { CallEvent, LinkEvent, LogEvent, OutputEvent } from '../model/events';
import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import { callLine, loadCall, type CallLine } from './calls';
import { partsOf, type Parts } from './parts';

export type SaidEvent = Exclude<LogEvent, CallEvent | LinkEvent | OutputEvent>;

export type Item = {
  id: string;
  /** The innermost node that shows it. */
  node?: string;
} & ({ said: SaidEvent; line?: undefined } | { said?: undefined; line: CallLine; body?: Parts });

/** `unfolds` picks the calls that come with their input and output. */
export function loadItems(
  session: Session,
  events: LinkedEvent[],
  load: LoadEvents,
  unfolds: (line: CallLine) => boolean,
): Promise<Item[]> {
  return Promise.all(
    events.map(async (event): Promise<Item> => {
      const place = { id: event.entry.id, node: event.node };
      if (event.entry.kind !== 'call')
        return { ...place, said: (await load([event]))[0] as SaidEvent };
      const line = callLine(session, event);
      return {
        ...place,
        line,
        body: unfolds(line) ? partsOf(await loadCall(session, event, load)) : undefined,
      };
    }),
  );
}
