/** Finds what happened within a turn that the conversation must show besides messages and replies. */

import type { LinkedEvent } from '../../model/session';
import type { Call } from '../../tree/work';
import { closingReplies, type Conversation, type Exchange } from '../conversation';
import type { Source } from '../source';
import { CLIENTS_OWN } from './last-calls';
import { isRefusedAction } from './trouble';

const MOST_REFUSALS = 30;
const RECENT_TURNS = 12;

export const wentUnanswered = ({ prompt, ending, events }: Exchange): boolean =>
  ending?.event === prompt ||
  (ending?.state === 'api-error' && events.every(({ entry }) => entry.kind !== 'call'));

/** A message typed while the agent worked follows calls of the same turn, which `events` lacks. */
export const onlyLooked = ({ prompt, events }: Exchange): boolean =>
  prompt.entry.input !== 'queued' &&
  events.every(
    ({ entry }) => entry.kind !== 'call' || /^(?:read|search)$/.test(entry.meaning ?? ''),
  );

/** The client's notes that set the agent going again, as a message of only an attachment does. */
export function wordlessPrompts({ events }: Exchange): Set<LinkedEvent> {
  const told = events.filter(
    ({ entry }) =>
      entry.kind === 'call' ||
      entry.note === 'report' ||
      (entry.gist && (entry.kind === 'reply' || entry.note === 'info')),
  );
  return new Set(
    told.filter(
      ({ entry }, at) =>
        entry.note === 'info' &&
        told[at - 1]?.entry.kind === 'reply' &&
        told[at + 1] &&
        told[at + 1]?.entry.kind !== 'note',
    ),
  );
}

export const refusalsIn = ({ cut }: Source): Call[] =>
  cut.calls.filter((one) => isRefusedAction(one) && !one.delegated).slice(-MOST_REFUSALS);

/** Where a recent turn ended without a reply, the user's next message answers its last call. */
export function lastCallsUntold({ cut }: Source, { exchanges }: Conversation): Map<Exchange, Call> {
  const calls = new Map(cut.calls.map((one) => [one.call, one]));
  const recent = exchanges.slice(-RECENT_TURNS);
  return new Map(
    recent.flatMap((one, at) => {
      const next = recent[at + 1];
      if (!next || next.prompt.entry.input === 'queued' || closingReplies(one).length) return [];
      const call = one.events.findLast(({ entry }) => entry.kind === 'call');
      const last = call && calls.get(call);
      // Reading changes nothing, and other lines tell of edits, plans, questions and refusals.
      const { meaning = '', tool = '' } = call?.entry ?? {};
      const tells = /^(?:run|other|delegate)$/.test(meaning) && !CLIENTS_OWN.test(tool);
      return last && tells && !isRefusedAction(last) ? [[one, last] as const] : [];
    }),
  );
}

/** What the user typed during a call. Version 1.0.0 stored it as a plain note after the call's result. */
export const isSentWithResult = ({ entry, before, thread }: LinkedEvent): boolean =>
  entry.note === 'interjection' ||
  (entry.note === 'info' &&
    thread.format === 'claude-code' &&
    before?.entry.kind === 'result' &&
    before.entry.time === entry.time &&
    /^(?!<|Tool loaded\.$)./.test(entry.gist));
