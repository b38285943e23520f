import type { Entry } from '../model/entry';
import type { LinkedEvent } from '../model/session';
import type { NodeKind } from '../model/tree';

export interface Step {
  kind: Extract<NodeKind, 'work' | 'reply' | 'decision' | 'subagent' | 'compaction' | 'note'>;
  events: LinkedEvent[];
  /** The event that makes it a step of its kind. */
  head: LinkedEvent;
}

/** Notes that only lead in to whatever the agent does next. */
const LEAD_INS = new Set<unknown>(['report', 'interjection', 'info', 'unknown', 'command-output']);

/** Looking, changing and running make separate steps. Other calls go with their neighbours. */
function activityOf({ meaning }: Entry): string | undefined {
  if (meaning === 'edit' || meaning === 'run') return meaning;
  return meaning === 'read' || meaning === 'search' || meaning === 'fetch' ? 'look' : undefined;
}

/** Decides from the past alone, so that a longer copy of a log keeps every step's number. */
class StepSplitter {
  readonly steps: Step[] = [];
  private prose: LinkedEvent[] = [];
  private reply?: LinkedEvent;
  private readonly stepOfCall = new Map<LinkedEvent, Step>();
  private activity?: string;
  private unanswered = 0;

  add(event: LinkedEvent): void {
    const { kind, note, endsTurn } = event.entry;
    const isSilent = kind === 'link' || note === 'pull-request';
    if (kind === 'call') this.addCall(event);
    else if (kind === 'result') this.addResult(event);
    else if (kind === 'compaction') this.openAlone('compaction', event);
    else if (kind === 'note' && !isSilent) this.addNote(event);
    else if (isSilent && !this.prose.length) this.steps.at(-1)?.events.push(event);
    else {
      this.prose.push(event);
      if (kind === 'reply') this.reply = event;
    }
    if (endsTurn) this.closeProse();
  }

  /** Prose that led to no call is the agent's answer. */
  closeProse(): void {
    if (this.reply) this.open(this.reply.entry.questions ? 'decision' : 'reply', this.reply);
  }

  private open(kind: Step['kind'], head: LinkedEvent): Step {
    const step = { kind, head, events: this.prose };
    this.steps.push(step);
    this.prose = [];
    this.reply = this.activity = undefined;
    this.unanswered = 0;
    return step;
  }

  private openAlone(kind: Step['kind'], event: LinkedEvent): void {
    this.closeProse();
    this.open(kind, event).events.push(event);
  }

  private addCall(call: LinkedEvent): void {
    const { meaning, within } = call.entry;
    const kind =
      meaning === 'ask' || meaning === 'plan'
        ? 'decision'
        : meaning === 'delegate'
          ? 'subagent'
          : 'work';
    const activity = activityOf(call.entry);
    let step = this.steps.at(-1);
    const turnsTo =
      activity && this.activity && activity !== this.activity && !this.unanswered && !within;
    if (kind !== 'work' || step?.kind !== 'work' || this.reply || turnsTo)
      step = this.open(kind, call);
    for (const thought of this.prose.splice(0)) step.events.push(thought);
    step.events.push(call);
    this.stepOfCall.set(call, step);
    this.activity ??= activity;
    this.unanswered++;
  }

  private addResult(result: LinkedEvent): void {
    const step = result.call && this.stepOfCall.get(result.call);
    (step?.events ?? this.prose).push(result);
    if (step && step === this.steps.at(-1)) this.unanswered--;
  }

  private addNote(event: LinkedEvent): void {
    const { note } = event.entry;
    const last = this.steps.at(-1);
    const continues =
      (note === 'summary' && last?.kind === 'compaction') ||
      (note === 'error' && last?.head.entry.note === 'error' && !this.prose.length);
    if (continues) return void last.events.push(event);
    if (!LEAD_INS.has(note)) return this.openAlone('note', event);
    if (note === 'report') this.closeProse();
    this.prose.push(event);
  }
}

/** Groups what followed a prompt into steps. Bookkeeping at the very end belongs to none. */
export function splitSteps(events: LinkedEvent[]): Step[] {
  const splitter = new StepSplitter();
  for (const event of events) splitter.add(event);
  splitter.closeProse();
  return splitter.steps;
}
