/** Short answers about how one call came out. */

import type { ChangeSummary } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';

/** The log marks the call as failed or refused. `factsOf` says whether that matters. */
export function hasFailed(call: LinkedEvent): boolean {
  const status = call.result?.entry.status;
  return status === 'error' || status === 'denied' || status === 'failed';
}

export const changesOf = (call: LinkedEvent): ChangeSummary[] => factsOf(call).changes;

/** The log's own figure, else the time between the call and its result. */
export function durationOf({ entry, result, report }: LinkedEvent): number | undefined {
  const end = (report ?? result)?.entry;
  if (end?.durationMs !== undefined) return end.durationMs;
  return end?.time === undefined || entry.time === undefined
    ? undefined
    : Math.max(0, end.time - entry.time);
}
