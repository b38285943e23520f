import type { LinkedEvent } from '../../model/session';
import { code } from '../../text/markdown';
import type { Call } from '../../tree/work';
import { isSpoken } from '../conversation';
import type { Item, Section } from '../fit';
import { factsAt, hasEnded, hasWorked, tellingLines, wasCancelled } from '../runs';
import { ageOf, loadBodies, type Bodies, type Source } from '../source';
import { callName } from './trouble';

const MOST_CALLS = 5;
const REACH = 400;
const RECENT_MESSAGES = 3;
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
const recentFrom = ({ cut }: Source): number =>
  cut.history.filter(isSpoken).at(-RECENT_MESSAGES)?.order ?? -1;

const programsOf = (one: Call): string =>
  [one.call.entry.tool, ...factsAt(one).commands.map(({ name }) => name)].join();

/** A command or a tool that does something, where the others only look or have a section of their own. */
function acts(one: Call): boolean {
  const { commands, git } = factsAt(one);
  if (one.call.entry.meaning === 'other') return true;
  return (
    !git.length &&
    commands[0]?.purpose !== 'look' &&
    commands.every(({ text }) => !text.endsWith('…')) &&
    commands.some(({ purpose, name }) => purpose === 'other' && !name.startsWith('gh '))
  );
}

/** A short output whole, and of a tool's long one the first line, which is where tools say how it went. */
export function outputOf(one: Call, bodies: Bodies): string {
  const output =
    prints(one) && hasEnded(one) ? (bodies.of(one.result, 'result')?.text.trim() ?? '') : '';
  const firstLine = one.call.entry.meaning === 'other' ? (output.split('\n', 1)[0] ?? '') : '';
  const shown = tellingLines(output.length <= SHORT_OUTPUT ? output : firstLine, 6);
  return shown && `: ${code(shown.replaceAll('\n', ' ⏎ '))}`;
}

/** The newest call gets room at `rank`. A short output comes along. */
async function callsSection(
  title: string,
  calls: Call[],
  rank: number,
  tokens: number,
  source: Source,
): Promise<Section> {
  const bodies = await loadBodies(
    source.load,
    calls.flatMap((one) => [one.call, prints(one) && hasEnded(one) ? one.result : undefined]),
  );
  const { words } = source;
  const items = calls.map((one, index): Item => {
    const state = wasCancelled(one) ? words.cancelled : !hasEnded(one) && words.noResult;
    const name = callName(one, bodies, tokens, source) + (state ? ` (${state})` : '');
    const own = rank + ageOf(index, calls) * 4;
    return [
      [own, name],
      [own + 2, name + outputOf(one, bodies)],
    ];
  });
  return { title, layout: 'list', items };
}

/**
 * Where a cut falls in the middle of the work, the calls that no reply has told of yet. With room to
 * spare, also the last commands before that, which show how the agent tried its work out.
 */
export function lastCallsSections(
  source: Source,
  reply: LinkedEvent | undefined,
): Promise<Section[]> {
  const { cut, words } = source;
  const since = recentFrom(source);
  const isUntold = ({ call }: Call): boolean => call.order > (reply?.order ?? -1);
  const recent = cut.calls
    .filter(({ call, delegated }) => !delegated && call.order > since)
    .slice(-REACH)
    .filter((one) => !isClientsOwn(one))
    // Other sections tell of checks, of running commands, and of calls that failed or were refused.
    .filter((one) =>
      hasEnded(one) ? hasWorked(one) || wasCancelled(one) : one.call.entry.meaning !== 'run',
    )
    .filter((one) => !factsAt(one).check);
  const untold = recent
    .filter(
      (one) =>
        isUntold(one) &&
        /^(?:run|edit|read|search|fetch|other)$/.test(one.call.entry.meaning ?? ''),
    )
    .slice(-MOST_CALLS);
  const told = recent.filter((one) => !isUntold(one) && hasWorked(one) && acts(one));
  const lastTries = new Map(told.map((one) => [programsOf(one), one]));
  const commands = told.filter((one) => lastTries.get(programsOf(one)) === one).slice(-MOST_CALLS);
  return Promise.all([
    callsSection(words.lastCalls, untold, 14, 36, source),
    callsSection(words.recentCommands, commands, 33, 70, source),
  ]);
}

const isSame = (one: Call, other: Call): boolean => one.call.entry.gist === other.call.entry.gist;

/** Recent commands that may still be running. The new agent gets no word when they end. */
export async function backgroundSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const since = recentFrom(source);
  const calls = cut.calls
    .filter(
      ({ call, delegated }) => call.order > since && call.entry.meaning === 'run' && !delegated,
    )
    .slice(-REACH)
    // An agent that runs a command again has given up waiting for it.
    .filter(
      (one, at, all) => !hasEnded(one) && at === all.findLastIndex((later) => isSame(one, later)),
    )
    .slice(-2);
  const bodies = await loadBodies(
    load,
    calls.map(({ call }) => call),
  );
  const items = calls.map((one, index): Item => [
    [14 + ageOf(index, calls) * 12, callName(one, bodies, 60, source)],
  ]);
  return { title: words.background, layout: 'list', items };
}
