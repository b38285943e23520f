import { isCopiedUsage } from '../cost/spends';
import type { LinkedEvent } from '../model/session';

/** Pairs results with their calls and counts tokens once, event by event. */
export class CallIndex {
  /** The latest call with each id. Ids can repeat. */
  readonly calls = new Map<string, LinkedEvent>();
  /** The calls of this turn that have no result yet, by id and oldest first. */
  private readonly waiting = new Map<string, LinkedEvent[]>();
  private readonly early = new Map<string, LinkedEvent[]>();
  private readonly counted = new Map<string, number>();

  enter(event: LinkedEvent): void {
    const { kind, callId, usage } = event.entry;
    if (usage && !isCopiedUsage(event)) {
      event.spent = Math.max(0, usage.output - (this.counted.get(usage.key) ?? 0));
      if (event.spent) this.counted.set(usage.key, usage.output);
    }
    if (kind === 'prompt' && event.entry.input !== 'queued') this.waiting.clear();
    if (!callId) return;
    const call = this.calls.get(callId);
    if (kind === 'call') {
      event.repeated = call !== undefined && isCopy(event, call);
      if (event.repeated || !this.waiting.get(callId)?.push(event))
        this.waiting.set(callId, [event]);
      this.calls.set(callId, event);
      if (!call) for (const answer of this.early.get(callId) ?? []) pair(event, answer);
    } else if (call) {
      const oldest = kind === 'result' ? this.waiting.get(callId)?.shift() : undefined;
      pair(oldest && !oldest.result ? oldest : call, event);
    } else if (!this.early.get(callId)?.push(event)) {
      this.early.set(callId, [event]);
    }
  }

  /** Whether an answer to this call was logged before it. */
  isAnswered(callId: string): boolean {
    return this.early.has(callId);
  }
}

/** Some providers number their calls from 0 in every reply, so an equal id alone makes no copy. */
const isCopy = ({ entry }: LinkedEvent, earlier: LinkedEvent): boolean =>
  entry.signature === earlier.entry.signature &&
  (!earlier.result || entry.time === earlier.entry.time);

function pair(call: LinkedEvent, answer: LinkedEvent): void {
  if (answer.entry.kind === 'note') call.report = answer;
  else if (call.result) return;
  else call.result = answer;
  answer.call = call;
}
