import { hasFailed } from '../../facts/call-results';
import { scriptOf } from '../../facts/site';
import type { LinkedEvent } from '../../model/session';
import { clip, GAP } from '../../text/excerpt';
import { code } from '../../text/markdown';
import type { Call } from '../../tree/work';
import { isSpoken } from '../conversation';
import type { Item, Section } from '../fit';
import {
  changesProject,
  commandCode,
  editedNames,
  factsAt,
  hasEnded,
  hasWorked,
  tellingLines,
  wasCancelled,
} from '../runs';
import { ageOf, loadBodies, type Bodies, type Source } from '../source';
import { callName } from './trouble';

const MOST_CALLS = 7;
const MOST_EDITED = 8;
const MOST_STARTED = 3;
const ENDS_PROCESSES = /^(?:wait|p?kill|killall|fuser|xargs)\b/;
const UNTOLD = 2;
const REACH = 400;
const RECENT_MESSAGES = 3;
/** A server is started once, and runs on through many messages. */
const STARTED_MESSAGES = 10;
/** A longer output is a listing, of which two lines tell nothing. */
const SHORT_OUTPUT = 400;

/** Tools with which a client runs itself, and which leave nothing behind. */
export const CLIENTS_OWN =
  /^(?:ToolSearch|Skill|SendMessage|Task\w+|exec|wait\w*|write_stdin|send_message|list_agents|followup_task)$/;

/** The commands in a Codex script become calls only when it completes. Until then it stands for them. */
function isClientsOwn(one: Call): boolean {
  const { tool = '', meaning } = one.call.entry;
  return meaning === 'other' && CLIENTS_OWN.test(tool) && (tool !== 'exec' || hasWorked(one));
}

const prints = ({ call }: Call): boolean => /^(?:run|search|other)$/.test(call.entry.meaning ?? '');

/** Where the user's last few messages begin. */
const recentFrom = ({ cut }: Source, messages = RECENT_MESSAGES): number =>
  cut.history.filter(isSpoken).at(-messages)?.order ?? -1;

/** A short output whole, and of a tool's long one the first line, which is where tools say how it went. */
export function outputOf(one: Call, bodies: Bodies): string {
  const output =
    prints(one) && hasEnded(one) ? (bodies.of(one.result, 'result')?.text.trim() ?? '') : '';
  const firstLine = one.call.entry.meaning === 'other' ? (output.split('\n', 1)[0] ?? '') : '';
  const whole = output.length <= SHORT_OUTPUT ? output : firstLine;
  const shown = tellingLines(whole, 6);
  const gap = shown === tellingLines(whole, Infinity) ? '' : `${GAP} `;
  return shown && ` → ${code(gap + shown.replaceAll('\n', ' ⏎ '))}`;
}

/** The end of a long output, where a program says how it went. A listing has no such end. */
function endOfOutput(one: Call, bodies: Bodies): string {
  const acts = hasEnded(one) && factsAt(one).commands.some(({ purpose }) => purpose !== 'look');
  const end = acts && tellingLines(bodies.of(one.result, 'result')?.text ?? '', 2);
  return end ? code(`${GAP} ${end.replaceAll('\n', ' ⏎ ')}`) : '';
}

function stateOf(one: Call, { words }: Source): string | false {
  const { check, failure } = factsAt(one);
  const outcome = check?.outcome;
  if (wasCancelled(one)) return words.cancelled;
  if (!hasEnded(one)) return words.noResult;
  if (outcome === 'failed') return words.checkFailed;
  if (outcome === 'passed') return words.checkOk;
  if (!hasFailed(one.call) && !failure) return false;
  // A search that finds nothing exits with 1 too.
  const { exitCode } = one.result?.entry ?? {};
  return !failure && exitCode ? `${words.exitCode} ${exitCode}` : words.endedInError;
}

/** Where a cut falls in the middle of the work, the calls that no reply has told of yet. */
export async function lastCallsSection(
  source: Source,
  reply: LinkedEvent | undefined,
): Promise<Section> {
  const since = Math.max(recentFrom(source), reply?.order ?? -1);
  const untold = source.cut.calls
    .filter(({ call, delegated }) => !delegated && call.order > since)
    .slice(-REACH);
  const calls = untold
    .filter(({ call }) => /^(?:run|edit|read|search|fetch|other)$/.test(call.entry.meaning ?? ''))
    .filter((one) => !isClientsOwn(one))
    .filter(({ result }) => result?.entry.heldBack !== 'called-off')
    // Other sections tell of running commands and of refusals.
    .filter((one) =>
      hasEnded(one) ? one.result?.entry.status !== 'denied' : one.call.entry.meaning !== 'run',
    )
    .slice(-MOST_CALLS);
  const bodies = await loadBodies(
    source.load,
    calls.flatMap((one) => [one.call, prints(one) && hasEnded(one) ? one.result : undefined]),
  );
  const items = calls.map((one, index): Item => {
    const [state, { check }] = [stateOf(one, source), factsAt(one)];
    const name = callName(one, bodies, 36, source) + (state ? ` (${state})` : '');
    const output = check?.error ? ` → ${code(clip(check.error, 30))}` : outputOf(one, bodies);
    const rank = 14 + ageOf(index, calls) * (check?.outcome === 'failed' ? 1 : 3);
    const item: Item = [
      [rank, name],
      [rank + 2, name + output],
    ];
    // The agent had not yet said what the last outputs showed.
    const end = !output && ageOf(index, calls) < UNTOLD && endOfOutput(one, bodies);
    return end ? [...item, [rank + 6, `${name} → ${end}`]] : item;
  });
  // Only the newest calls get room, and the next agent would make the edits before them again.
  const edits = untold.filter((one) => changesProject(one, source));
  const edited = edits.length > 2 && editedNames(edits, source, { most: MOST_EDITED });
  if (edited) items.unshift([[10, `${source.words.editedInAll} ${edited}`]]);
  return { title: source.words.lastCalls, lead: source.words.lastCallsLead, layout: 'list', items };
}

const isRunIn = (one: Call, other: Call): boolean =>
  other.call.entry.gist.includes(one.call.entry.gist);

/** The result of the last call that read the file into which a background command writes. */
function lastReadOf(
  { call, result }: Call,
  bodies: Bodies,
  { cut }: Source,
): LinkedEvent | undefined {
  const file = /[\w-]{1,40}\.output\b/.exec(bodies.text(result).slice(0, 600))?.[0];
  const reads = (one: Call): boolean =>
    one.call.order > call.order &&
    hasWorked(one) &&
    one.call.entry.gist.includes(file ?? '') &&
    factsAt(one).commands.every(
      ({ name, text }) =>
        name === 'sleep' || (/^(?:cat|tail)$/.test(name) && text.includes(file ?? '')),
    );
  return file ? cut.calls.findLast(reads)?.result : undefined;
}

/** Recent commands that were started with `&`, after the last call that waited for or ended any. */
function detachedItems(source: Source): Item[] {
  const since = recentFrom(source);
  const commands = source.cut.calls
    .slice(-REACH)
    .filter((one) => one.call.order > since && !one.delegated && hasWorked(one))
    .flatMap((one) =>
      factsAt(one).commands.map((command, at) => ({
        ...command,
        isDetached:
          scriptOf(one.call.entry)[at]?.detached && !/^(?:look|write)$/.test(command.purpose),
      })),
    );
  return commands
    .slice(commands.findLastIndex(({ name }) => ENDS_PROCESSES.test(name)) + 1)
    .filter(({ isDetached, name }) => isDetached && name !== 'sleep')
    .filter(({ text }, at, all) => at === all.findLastIndex((later) => later.text === text))
    .slice(-MOST_STARTED)
    .map((command, index, all): Item => [
      [13 + ageOf(index, all) * 8, `${commandCode(command, 50, source)}: ${source.words.detached}`],
    ]);
}

/** The log seldom shows which process a `kill` ended. */
const endsProcesses = (one: Call): boolean =>
  hasEnded(one) &&
  factsAt(one).commands.some(({ text }) => /^(?:p?kill|killall) (?!-0)/.test(text));

/** Recent commands that may still be running. The new agent gets no word when they end. */
export async function backgroundSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const [since, end] = [recentFrom(source, STARTED_MESSAGES), cut.history.at(-1)?.order ?? -1];
  const calls = cut.calls
    .slice(cut.calls.findLastIndex(endsProcesses) + 1)
    .filter(
      ({ call, delegated }) => call.order > since && call.entry.meaning === 'run' && !delegated,
    )
    // Where two processes wrote the log, a result may stand on another branch.
    .filter(
      ({ call, result }) =>
        result ?? call.result?.entry.revision ?? (call.result?.order ?? Infinity) > end,
    )
    .slice(-REACH)
    // An agent that runs a command again has given up waiting for it.
    .filter(
      (one, at, all) => !hasEnded(one) && at === all.findLastIndex((later) => isRunIn(one, later)),
    )
    .slice(-MOST_STARTED);
  const bodies = await loadBodies(
    load,
    calls.flatMap(({ call, result }) => [call, result]),
  );
  const reads = calls.map((one) => lastReadOf(one, bodies, source));
  const outputs = await loadBodies(load, reads);
  const items = calls.map((one, index): Item => {
    const end = tellingLines(outputs.text(reads[index]).slice(-600), 2).replaceAll('\n', ' ⏎ ');
    const read = end && `. ${words.outputRead} ${code(`${GAP} ${end}`)}`;
    const rank = (one.call.order > recentFrom(source) ? 14 : 20) + ageOf(index, calls) * 6;
    return [[rank, callName(one, bodies, 60, source) + read]];
  });
  return { title: words.background, layout: 'list', items: [...detachedItems(source), ...items] };
}
