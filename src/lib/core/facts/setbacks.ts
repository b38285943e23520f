import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';

/** Something that went wrong on a line of events. */
export interface Setback {
  /** A `chase` is one failure that came back on three tries or more. */
  kind: 'interrupt' | 'api-error' | 'correction' | 'denied' | 'reverted' | 'failure' | 'chase';
  /** The note, the prompt, or the first call. */
  event: LinkedEvent;
  /** The log's own words: the error, the correction, or the command that reverted. */
  text: string;
  /** For a failure or chase: each call that failed, in order. */
  tries?: LinkedEvent[];
  /** The later call that did what failed, or the event with which work went on after an API error. */
  fixedBy?: LinkedEvent;
}

const CHASE_TRIES = 3;

/** Equal for two tries at the same thing. */
function goalOf(call: LinkedEvent): string {
  const { check, commands } = factsOf(call);
  const { meaning, tool, gist } = call.entry;
  return check?.key ?? (commands.map(({ name }) => name).join() || `${meaning ?? tool} ${gist}`);
}

/** The setbacks of a line of events, in order. Only what the line itself holds can fix one. */
export function setbacksIn(events: LinkedEvent[]): Setback[] {
  const setbacks: Setback[] = [];
  const open = new Map<string, Setback>();
  for (const event of events) {
    const { note, corrects, gist: text, kind, status } = event.entry;
    if (note === 'interrupt') setbacks.push({ kind: 'interrupt', event, text });
    if (note === 'error') setbacks.push({ kind: 'api-error', event, text });
    if (corrects) setbacks.push({ kind: 'correction', event, text });
    const { call } = event;
    if (kind !== 'result' || !call) continue;
    if (status === 'denied') setbacks.push({ kind: 'denied', event: call, text });
    const { failure, check } = factsOf(call);
    const goal = goalOf(call);
    let setback = open.get(goal);
    if (failure) {
      if (!setback) {
        setback = { kind: 'failure', event: call, text: failure.message, tries: [] };
        setbacks.push(setback);
        open.set(goal, setback);
      }
      if ((setback.tries?.push(call) ?? 0) >= CHASE_TRIES) setback.kind = 'chase';
    } else if (setback && status === 'ok' && check?.outcome !== 'unknown') {
      setback.fixedBy = call;
      open.delete(goal);
    }
  }
  return setbacks;
}
