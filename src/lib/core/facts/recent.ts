import type { LinkedEvent } from '../model/session';

/** Only this many events are searched, which bounds the work. */
const REACH = 2000;

/** A call, and then the calls before it in its history, the latest first. */
export function* callsUpTo(call: LinkedEvent): Generator<LinkedEvent> {
  let event: LinkedEvent | undefined = call;
  for (let count = 0; event && count < REACH; count++, event = event.before)
    if (event.entry.kind === 'call') yield event;
}
