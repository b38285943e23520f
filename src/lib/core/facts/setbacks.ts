import type { Command } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import { covers, isPartlyKnown, operandsOf } from './goals';
import { isCheckKind } from './programs';
import { undoingBy } from './undoing';

/** Something that went wrong on a line of events. */
export interface Setback {
  /** A `chase` is one failure that came back on three tries or more. */
  kind: 'interrupt' | 'api-error' | 'correction' | 'denied' | 'reverted' | 'failure' | 'chase';
  /** The note, the prompt, or the first call. */
  event: LinkedEvent;
  /** The log's own words: the error, the correction, or the command or words that undid work. */
  text: string;
  /** For a failure or chase: each call that failed, in order. */
  tries?: LinkedEvent[];
  /** How often the agent tried. Calls that it sent together, before it saw any of them fail, count once. */
  rounds?: number;
  /** The later call that did what failed, or the event with which work went on after an API error. */
  fixedBy?: LinkedEvent;
  /** Something like the last try, or a part of it, succeeded later, which may have put it right. */
  isPartlyRedone?: boolean;
}

const CHASE_TRIES = 3;
/** Further on than this many events, another edit of the same file is about something else. */
const RETRY_REACH = 40;

const isConfirmed = ({ name, text }: Command, call: LinkedEvent): boolean =>
  factsOf(call).git.some(({ action, subject }) => subject === text || name === `git ${action}`);

/** The commands that do more than look. In a failed call, those up to one that git confirms did not fail. */
export function actingIn(call: LinkedEvent): Command[] {
  const { commands, failure } = factsOf(call);
  const acting = commands.filter(({ purpose }) => purpose !== 'look');
  const rest = failure
    ? acting.slice(acting.findLastIndex((one) => isConfirmed(one, call)) + 1)
    : acting;
  return rest.length ? rest : acting;
}

/** Equal for two runs of the very same command. Where its text says too little, the whole call must match. */
const exactly = (command: Command, { entry }: LinkedEvent): string =>
  operandsOf(command) + (isPartlyKnown(command) ? entry.signature : '');

/** What a later call must repeat to put a failure right. A check's goal is exact already, if all of it is known. */
function toRepeat(call: LinkedEvent): string[] {
  const { check, commands } = factsOf(call);
  const checks = commands.filter(({ purpose }) => isCheckKind(purpose));
  const tried = check?.outcome === 'failed' ? checks.filter(isPartlyKnown) : actingIn(call);
  return tried.map((command) => exactly(command, call));
}

/** The commands of a call that did not fail which are shown to have worked. */
function repeatedBy(call: LinkedEvent): Set<string> {
  const acting = actingIn(call);
  const confirmed = acting.findLastIndex((one) => isConfirmed(one, call));
  const worked = acting.filter(
    (one, at) => one.ownsExit || at <= confirmed || isCheckKind(one.purpose),
  );
  return new Set(worked.map((command) => exactly(command, call)));
}

/** What a call sets out to do. Two tries at the same thing share a goal. */
export function goalsOf(call: LinkedEvent): string[] {
  const { meaning, tool, gist } = call.entry;
  if (meaning !== 'run') return [meaning === 'edit' ? `edit ${gist}` : `${tool} ${gist}`];
  const { commands, check, shownGoal } = factsOf(call);
  if (check && shownGoal) return [shownGoal];
  if (check?.isPartial) return commands.flatMap((one) => (one.purpose === 'test' ? one.goal : []));
  const all = commands.filter(({ purpose }) => isCheckKind(purpose));
  // Where the output tells which kind failed, the others were not tried in vain.
  const failing = all.filter(
    ({ purpose }) => check?.outcome === 'failed' && purpose === check.kind,
  );
  const checks = failing.length ? failing : all;
  // What a git hook checks is tried again by the same commit or push.
  const tried = checks.length
    ? checks
    : commands.filter(({ name }) => name.startsWith('git ') && check?.command?.startsWith(name));
  if (check && check.outcome !== 'passed') return tried.map(({ goal }) => goal);
  const acting = actingIn(call);
  return acting.length ? acting.map(({ goal }) => goal) : [`run ${gist}`];
}

/** Failures that no later call has put right yet. Only the latest are watched, which bounds the work. */
class OpenFailures {
  private static readonly MOST = 40;
  private open: { setback: Setback; goals: string[]; unmatched: string[]; request?: string }[] = [];

  /** Gives the setback, unless the call is another try at one that is open. */
  fail(call: LinkedEvent, text: string, request: string | undefined): Setback | undefined {
    const goals = goalsOf(call);
    const unmatched = toRepeat(call);
    const same = this.open.findLast(
      (one) =>
        one.goals.some((goal) => goals.includes(goal)) &&
        (!unmatched.length || unmatched.some((command) => one.unmatched.includes(command))),
    );
    if (same) {
      const { tries = [], rounds = 1 } = same.setback;
      const isBatch =
        call.order < (tries.at(-1)?.result?.order ?? 0) || (request && request === same.request);
      tries.push(call);
      same.setback.rounds = isBatch ? rounds : rounds + 1;
      if (same.setback.rounds >= CHASE_TRIES) same.setback.kind = 'chase';
      Object.assign(same, { goals, unmatched, request });
      delete same.setback.isPartlyRedone;
      return undefined;
    }
    const setback: Setback = { kind: 'failure', event: call, text, tries: [call], rounds: 1 };
    this.open = [...this.open.slice(-OpenFailures.MOST), { setback, goals, unmatched, request }];
    return setback;
  }

  succeed(call: LinkedEvent): void {
    if (!this.open.length) return;
    const done = goalsOf(call);
    const repeated = repeatedBy(call);
    this.open = this.open.filter((one) => {
      const left = one.goals.filter((goal) => !done.some((mine) => covers(mine, goal)));
      one.unmatched = one.unmatched.filter((command) => !repeated.has(command));
      const since = call.order - (one.setback.tries?.at(-1)?.order ?? 0);
      const isSame = !one.unmatched.length && (call.entry.meaning === 'run' || since < RETRY_REACH);
      if (!left.length && isSame) one.setback.fixedBy = call;
      else if (left.length < one.goals.length) one.setback.isPartlyRedone = true;
      one.goals = left;
      return one.goals.length;
    });
  }
}

/** The setbacks of a line of events, in order. Only what the line itself holds can fix one. */
export function setbacksIn(events: LinkedEvent[]): Setback[] {
  const setbacks: Setback[] = [];
  const failures = new OpenFailures();
  let halted: Setback | undefined;
  // Claude Code logs a batch as call, result, call, result. Only the usage shows that one request made all.
  let request: string | undefined;
  const requests = new Map<LinkedEvent, string | undefined>();
  for (const event of events) {
    const { usage } = event.entry;
    if (usage) request = `${usage.key} ${usage.input}`;
    if (event.entry.kind === 'call') requests.set(event, request);
    const { note, corrects, undid, gist: text, kind, status, running, background } = event.entry;
    if (note === 'interrupt') setbacks.push({ kind: 'interrupt', event, text });
    // Retries of one request are one setback, and the last of them says why it was given up.
    if (note === 'error' && halted) halted.text = text;
    else if (note === 'error') setbacks.push((halted = { kind: 'api-error', event, text }));
    if (halted && (kind === 'reply' || kind === 'call')) {
      halted.fixedBy = event;
      halted = undefined;
    }
    if (corrects && event.before) setbacks.push({ kind: 'correction', event, text });
    if (undid && event.before) setbacks.push({ kind: 'reverted', event, text: undid });
    const { call } = event;
    if (!call || event !== (call.report ?? call.result) || running || background) continue;
    if (status === 'denied') setbacks.push({ kind: 'denied', event: call, text });
    const { failure, check } = factsOf(call);
    const undone = undoingBy(call);
    if (undone) setbacks.push({ kind: 'reverted', event: call, text: undone.subject ?? '' });
    const setback = failure && failures.fail(call, failure.message, requests.get(call));
    if (setback) setbacks.push(setback);
    // A pipe can hide the exit code of a command that failed again.
    const isClean = status === 'ok' && !event.entry.output?.errorFrom;
    if (!failure && (check ? check.outcome === 'passed' : isClean)) failures.succeed(call);
  }
  return setbacks;
}
