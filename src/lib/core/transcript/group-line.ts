/** Tells a group of calls in one line: "24 calls · edited webhook.ts · npm test failed 4 times". */
import { factsOf, type CallFacts } from '../facts/calls';
import type { Check, GitAct } from '../model/facts';
import { groupBy } from '../model/groups';
import type { LinkedEvent, Session } from '../model/session';
import { baseName, plural } from '../text/format';
import { oneLine } from '../text/shorten';
import { callLine } from './calls';

export interface Phrase {
  text: string;
  tone?: 'good' | 'bad' | 'warn';
}

type Told = CallFacts & { call: LinkedEvent };

const MOST_NAMED = 2;
const MOST_CHECKS = 2;
/** The folders of a long absolute path, which would crowd out the message around it. */
const FOLDERS = /(?<=^|[\s'"(])(?:\/[\w.@-]+){3,}\//g;

const times = (count: number): string => (count > 1 ? ` ${count} times` : '');
const because = (error: string | undefined): string =>
  error ? `: ${oneLine(error.replace(FOLDERS, ''), 80)}` : '';

function files(paths: string[]): string {
  const distinct = [...new Set(paths)];
  return distinct.length > MOST_NAMED
    ? plural(distinct.length, 'file')
    : distinct.map((path) => oneLine(baseName(path), 40)).join(', ');
}

function changePhrases(calls: Told[]): Phrase[] {
  const changes = calls.flatMap(({ changes }) => changes);
  if (!changes.length) return [];
  const all = (action: string): boolean => changes.every((change) => change.action === action);
  const verb = all('create') ? 'wrote' : all('delete') ? 'deleted' : 'edited';
  const sum = (name: 'added' | 'removed'): number =>
    changes.reduce((total, change) => total + change[name], 0);
  const counts =
    (sum('added') ? ` +${sum('added')}` : '') + (sum('removed') ? ` −${sum('removed')}` : '');
  return [{ text: `${verb} ${files(changes.map(({ path }) => path))}${counts}` }];
}

/** The runs of one command, told by how the last of them went. */
function checkPhrase(runs: Check[]): Phrase {
  const last = runs.at(-1) as Check;
  const name = oneLine(last.command ?? `the ${last.kind ?? 'check'}`, 44);
  const failures = runs.filter(({ outcome }) => outcome === 'failed');
  const failed = `${name} failed${times(failures.length)}`;
  if (last.outcome === 'failed') return { text: failed + because(last.error), tone: 'bad' };
  if (last.outcome === 'unknown')
    return failures.length
      ? { text: `${failed}, last result unknown`, tone: 'warn' }
      : { text: `ran ${name}, result unknown` };
  if (failures.length) return { text: `${failed}, then passed`, tone: 'good' };
  return { text: `${last.passed ? plural(last.passed, 'test') : name} passed`, tone: 'good' };
}

function checkPhrases(calls: Told[]): Phrase[] {
  const checks = calls.flatMap(({ check, failure }) =>
    check ? { ...check, error: check.error ?? failure?.message } : [],
  );
  const phrases = [...groupBy(checks, ({ key }) => key).values()].map(checkPhrase);
  if (phrases.length <= MOST_CHECKS) return phrases;
  // The last failure, and how it all ended.
  const kept = new Set([phrases.findLast(({ tone }) => tone === 'bad'), phrases.at(-1)]);
  const shown = phrases.filter((phrase) => kept.has(phrase));
  return [{ text: plural(phrases.length - shown.length, 'other check') }, ...shown];
}

function gitPhrases(calls: Told[]): Phrase[] {
  const acts = calls
    .flatMap(({ git }) => git)
    .filter(({ elsewhere, wasSo }) => !elsewhere && !wasSo);
  const numbers = (same: GitAct[]): string =>
    same.flatMap(({ number }) => (number ? `#${number}` : [])).join(', ') || 'a pull request';
  return [...groupBy(acts, ({ action }) => action)].flatMap(([action, same]): Phrase[] => {
    const { hash, branch } = same.at(-1) as GitAct;
    if (action === 'commit' && same.length > 1) return [{ text: plural(same.length, 'commit') }];
    if (action === 'commit') return [{ text: `committed ${hash?.slice(0, 7) ?? ''}`.trim() }];
    if (action === 'push') return [{ text: 'pushed' }];
    if (action === 'pull-request') return [{ text: `opened ${numbers(same)}`, tone: 'good' }];
    if (action === 'merge') return [{ text: `merged ${numbers(same)}`, tone: 'good' }];
    if (action === 'close') return [{ text: `closed ${numbers(same)}` }];
    if (action === 'revert') return [{ text: 'reverted changes', tone: 'warn' }];
    return action === 'branch' && branch ? [{ text: `switched to ${oneLine(branch, 40)}` }] : [];
  });
}

function troublePhrases(session: Session, calls: Told[]): Phrase[] {
  const failures = calls.flatMap(({ failure, check }) =>
    failure && check?.outcome !== 'failed' ? failure : [],
  );
  const statuses = groupBy(calls, ({ call }) => callLine(session, call).status);
  const phrases = (['blocked', 'cancelled', 'running'] as const).flatMap((status): Phrase[] => {
    const count = statuses.get(status)?.length;
    return count ? [{ text: `${count} ${status}`, tone: 'warn' }] : [];
  });
  const text = `${failures.length} failed${because(failures.at(-1)?.message)}`;
  return failures.length ? [...phrases, { text, tone: 'bad' }] : phrases;
}

/** What a group did that changed nothing: what it read and ran. */
function lookPhrases(calls: Told[]): Phrase[] {
  const meanings = groupBy(calls, ({ call }) => call.entry.meaning);
  const some = (names: string[]): string => {
    const distinct = [...new Set(names)];
    return distinct.slice(0, 3).join(', ') + (distinct.length > 3 ? ', …' : '');
  };
  return [...meanings].flatMap(([meaning, same]): Phrase[] => {
    const entries = same.filter(({ failure }) => !failure).map(({ call }) => call.entry);
    const programs = same.flatMap(({ commands }) => commands.map(({ name }) => oneLine(name, 24)));
    if (!entries.length) return [];
    if (meaning === 'read') return [{ text: `read ${files(entries.map(({ gist }) => gist))}` }];
    if (meaning === 'search') return [{ text: plural(entries.length, 'search', 'searches') }];
    if (meaning === 'fetch') return [{ text: `fetched ${plural(entries.length, 'page')}` }];
    if (meaning === 'todo') return [{ text: 'updated the tasks' }];
    if (meaning === 'run' && programs.length) return [{ text: `ran ${some(programs)}` }];
    // An MCP server is named once for all of its tools.
    const tools = entries.map(({ tool = '' }) => oneLine(tool.split('__').at(-2) ?? tool, 30));
    return [{ text: `used ${some(tools)}` }];
  });
}

export function groupLine(session: Session, events: LinkedEvent[]): Phrase[] {
  const calls = events
    .filter(({ entry }) => entry.kind === 'call')
    .map((call) => ({ ...factsOf(call), call }));
  if (!calls.length) return [];
  const outcomes = [...changePhrases(calls), ...checkPhrases(calls), ...gitPhrases(calls)];
  // As in the header, calls made inside a script are not counted beside it.
  const count = calls.filter(({ call }) => !call.entry.within).length || calls.length;
  return [
    { text: plural(count, 'call') },
    ...(outcomes.length ? outcomes : lookPhrases(calls)),
    ...troublePhrases(session, calls),
  ];
}
