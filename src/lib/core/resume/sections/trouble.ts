import type { LinkedEvent } from '../../model/session';
import { clip } from '../../text/excerpt';
import type { Item, Section } from '../fit';
import { code } from '../../text/markdown';
import {
  changesProject,
  factsAt,
  hasEnded,
  hasWorked,
  inFolder,
  isProjectFile,
  tellingLines,
} from '../runs';
import { factsOf } from '../../facts/calls';
import { endingOf } from '../../facts/ending';
import { isCheckKind } from '../../facts/programs';
import { setbacksIn } from '../../facts/setbacks';
import { pathOf } from '../../facts/site';
import { undoingBy } from '../../facts/undoing';
import { ageOf, loadBodies, pathCode, said, type Bodies, type Source } from '../source';
import { baseName } from '../../text/format';
import { changedFiles, type Call } from '../../tree/work';
import { lastChecks } from './commands';
import { isSpoken } from '../conversation';

const MOST_DROPPED = 20;
/** How far back undone work and a failure's earlier tries are sought. */
const TRIES_REACH = 1000;
/** A failure further back than this many calls or messages was fixed some other way, or let go. */
const FAILURE_REACH = 20;
const FAILURE_MESSAGES = 2;
const UNDER_WAY = 4;

/** Without a leading `cd` into the folder that the brief names anyway. */
function fromFolder(command: string, folder: string | undefined): string {
  const starts = ['', '"', "'"].map((quote) => `cd ${quote}${folder}${quote} && `);
  return command.slice(starts.find((start) => command.startsWith(start))?.length ?? 0);
}

export function callName({ call }: Call, bodies: Bodies, tokens: number, source: Source): string {
  const { tool = '', meaning } = call.entry;
  const subject = bodies.subject(call) || (meaning === 'plan' ? bodies.text(call) : '');
  // Codex also runs `apply_patch` through its shell.
  const name = code(meaning === 'edit' && /shell|exec/.test(tool) ? 'apply_patch' : clip(tool, 20));
  if (meaning === 'plan' || meaning === 'ask')
    return `${source.words[meaning === 'plan' ? 'aPlan' : 'aQuestion']} ${said(subject, tokens)}`;
  if (!subject) return name;
  const { purpose, folder } = call.entry;
  if (meaning === 'run' && purpose && subject.length > tokens * 4)
    return `${source.words.aCommand} ${said(purpose, tokens)}`;
  if (meaning === 'run') {
    const line = fromFolder(subject, source.cut.place.folder)
      .replace(/\s?\\\n/g, ' ')
      .trim()
      .replaceAll('\n', ' ⏎ ');
    return code(clip(line, tokens)) + inFolder(folder && pathOf('.', call), source);
  }
  const isPath = meaning === 'edit' || meaning === 'read';
  return `${name} ${isPath ? pathCode(subject, source.cut.place.folder) : said(subject, tokens)}`;
}

/** Whether a later call did just what the user had refused. */
const isRedone = ({ call: { entry } }: Call, later: Call[]): boolean =>
  later.some(
    (one) =>
      one.call.entry.meaning === entry.meaning &&
      one.call.entry.gist === entry.gist &&
      hasWorked(one),
  );

/** What the user said next, before the agent went on: the reason, where the denial gave none. */
function nextInputs(history: LinkedEvent[]): Map<LinkedEvent, LinkedEvent> {
  const inputs = new Map<LinkedEvent, LinkedEvent>();
  let next: LinkedEvent | undefined;
  for (const event of history.toReversed()) {
    if (isSpoken(event)) next = event;
    else if (event.entry.kind === 'call' || event.entry.kind === 'reply') next = undefined;
    else if (next && event.entry.status === 'denied') inputs.set(event, next);
  }
  return inputs;
}

const isPlan = ({ call }: Call): boolean =>
  call.entry.meaning === 'plan' && Boolean(call.entry.gist);

/** What the log shows around a plan that was not approved. */
function planRemarks(plan: Call, approved: LinkedEvent | undefined, source: Source): string[] {
  const { cut, words } = source;
  const at = cut.calls.indexOf(plan);
  const isVersion = (one: Call): boolean =>
    isPlan(one) && one.call.entry.gist === plan.call.entry.gist;
  const later = cut.calls.slice(at + 1);
  const isApproved = (one: Call): boolean =>
    isVersion(one) && (hasWorked(one) || one.call === approved);
  return [
    cut.calls.slice(0, at).some(isApproved) && words.revision,
    later.some(isApproved) ? words.laterApproved : later.some(isVersion) && words.laterPlan,
    later.some((one) => changesProject(one, source)) && words.laterEdits,
  ].filter((remark) => remark !== false);
}

/** The user's words on refusing a call or a plan are a message to the agent, so the conversation has them. */
export const isRefusedAction = ({ call, result }: Call): boolean =>
  result?.entry.status === 'denied' && call.entry.meaning !== 'ask';

/** What the user refused or undid. Plans stand apart, because refusing one is how to ask for changes. */
export async function droppedSections(
  source: Source,
  approved: LinkedEvent | undefined,
): Promise<Section[]> {
  const { cut, load, words } = source;
  const next = nextInputs(cut.history);
  const all = cut.calls.filter((one, index) => {
    const { call, result } = one;
    if (call === approved && !result?.entry.objects) return false;
    if (result?.entry.status !== 'denied')
      return ageOf(index, cut.calls) < TRIES_REACH && hasEnded(one) && undoingBy(call);
    // Stopping the agent refuses all the calls that it had lined up.
    if (result.before?.entry.status === 'denied' && result.before.entry.gist === result.entry.gist)
      return false;
    const input = next.get(result);
    const lined = cut.calls[index - 1]?.result;
    if (input && lined && next.get(lined) === input && !isPlan(one)) return false;
    // Approving a plan into a fresh context is logged as a rejection, then a hand-off.
    return !(call.entry.meaning === 'plan' && input?.entry.input === 'plan');
  });
  const others = all.filter((one) => !isPlan(one));
  const [plans, dropped] = [all.filter(isPlan).slice(-MOST_DROPPED), others.slice(-MOST_DROPPED)];
  const branches = cut.history.filter(({ entry }) => entry.note === 'branch-summary').slice(-3);
  const bodies = await loadBodies(load, [
    ...[...plans, ...dropped].flatMap(({ call, result }) => [
      call,
      result,
      result && next.get(result),
    ]),
    ...branches,
  ]);
  const spoken = cut.history.filter(isSpoken);
  const itemOf = (one: Call, index: number, among: Call[]): Item => {
    const age = ageOf(index, among);
    if (one.result?.entry.status !== 'denied')
      return [[38 + age * 6, `${callName(one, bodies, 36, source)}: ${words.undone}`]];
    const feedback = bodies.of(one.result, 'result')?.feedback;
    const after = next.get(one.result);
    const reason = feedback || (after?.entry.origin ? '' : bodies.text(after));
    const redone = isRedone(one, cut.calls.slice(cut.calls.lastIndexOf(one) + 1));
    const later = one.call.entry.meaning === 'edit' ? words.laterEdited : words.laterAccepted;
    const fate = isPlan(one)
      ? planRemarks(one, approved, source)
      : [`${words.rejected}${redone ? ` (${later})` : ''}`];
    const write = (name: number, why: number): string => {
      const told = reason
        ? [`${feedback ? words.reason : words.nextMessage}: ${said(reason, why)}`]
        : [];
      return [callName(one, bodies, name, source), [...fate, ...told].join('; ')]
        .filter(Boolean)
        .join(': ');
    };
    const since = spoken.filter(({ order }) => order > one.call.order).length;
    // The reason given with a refusal is the user's own word, and no other section has it.
    const rank = feedback ? 10 + age * 0.2 : (redone ? 50 : 10) + age * 4 + Math.min(since, 10) * 2;
    return [
      [rank, write(24, feedback ? 100 : 30)],
      [rank + 20, write(45, feedback ? 400 : 30)],
    ];
  };
  const hasWords = (one: Call): boolean =>
    isRefusedAction(one) && !one.delegated && Boolean(bodies.of(one.result, 'result')?.feedback);
  // Closing a question to answer it in a message refuses nothing.
  const isPassedOver = ({ call, result }: Call): boolean =>
    call.entry.meaning === 'ask' && !bodies.of(result, 'result')?.feedback;
  const items = dropped.filter((one) => !hasWords(one) && !isPassedOver(one)).map(itemOf);
  for (const branch of branches) {
    const write = (tokens: number): string =>
      `${words.leftBranch} ${said(bodies.text(branch), tokens)}`;
    items.push([
      [24, write(60)],
      [60, write(300)],
    ]);
  }
  return [
    {
      title: words.sentBack,
      lead: words.sentBackLead,
      layout: 'list',
      items: plans.filter((one) => !hasWords(one)).map(itemOf),
    },
    { title: words.dropped, layout: 'list', items },
  ];
}

const checksIn = (one: Call): string[] =>
  factsAt(one).commands.flatMap(({ purpose, text }) => (isCheckKind(purpose) ? text : []));

/** A check that ran again says nothing more, even where the outcome of that run is not known. */
function isCheckedAgain(one: Call, later: Call[]): boolean {
  const [own, again] = [checksIn(one), later.filter(hasEnded).flatMap(checksIn)];
  return own.length > 0 && own.every((text) => again.includes(text));
}

/** An edit that failed, and whose file nothing changed afterwards. The agent may believe it made. */
function isLostEdit({ call }: Call, later: Call[], { cut }: Source): boolean {
  const changed = new Set(changedFiles(later).map(({ path }) => baseName(path)));
  return (call.entry.changes ?? []).some(
    ({ path }) => isProjectFile(path, cut) && !changed.has(baseName(path)),
  );
}

export async function errorsSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const spoken = cut.history.filter(isSpoken);
  // Once work on the last message is under way, the failures before it belong to another task.
  const isUnderWay =
    (cut.calls.at(-UNDER_WAY)?.call.order ?? -1) > (spoken.at(-1)?.order ?? -1) &&
    spoken.at(-1)?.entry.input !== 'queued';
  const since = spoken.at(isUnderWay ? -1 : -FAILURE_MESSAGES)?.order ?? -1;
  const recent = cut.calls
    .filter(({ delegated, call }) => !delegated && call.order > since)
    .slice(-FAILURE_REACH);
  const checks = new Set(lastChecks(source).map(({ call }) => call));
  // A try that ends after the cut has mended nothing yet.
  const unended = new Set(cut.calls.flatMap((one) => (hasEnded(one) ? [] : one.call)));
  const tried = cut.history.slice(-TRIES_REACH).filter((event) => !unended.has(event));
  const lastTries = new Set(
    setbacksIn(tried).map(({ tries, fixedBy, isPartlyRedone }) => {
      const last = tries?.at(-1);
      // The log seldom shows which part of a compound command failed, unless it counts failed tests.
      const mayBeFixed = isPartlyRedone && last && !factsOf(last).check?.failed;
      return !fixedBy && !mayBeFixed && last;
    }),
  );
  // An agent that went on working and then closed its turn has dealt with a failure, or says so.
  const closed = endingOf(cut.history)?.state;
  const isClosed = closed === 'answered' || closed === 'asked';
  const lastSuccess = recent.findLastIndex((one) =>
    isClosed ? hasWorked(one) : factsAt(one).check?.outcome === 'passed',
  );
  const open = recent
    .filter((one, at) => at > lastSuccess || isLostEdit(one, recent.slice(at + 1), source))
    .filter((one) => hasEnded(one) && lastTries.has(one.call) && !checks.has(one.call))
    .filter((one) => !isCheckedAgain(one, recent.slice(recent.indexOf(one) + 1)));
  const last = cut.history.findLast(
    ({ entry }) => entry.note === 'error' || entry.kind === 'reply' || entry.kind === 'call',
  );
  const halted = last?.entry.note === 'error' ? last : undefined;
  const bodies = await loadBodies(load, [
    ...open.flatMap(({ call, result }) => [call, result]),
    halted,
  ]);
  const items = open.map((one, index): Item => {
    const write = (lines: number, tokens: number): string => {
      const output = tellingLines(
        bodies.text(one.result),
        lines,
        factsAt(one).failure?.message,
      ).replaceAll('\n', ' ⏎ ');
      return callName(one, bodies, tokens, source) + (output && `: ${code(output)}`);
    };
    const rank = 9 + ageOf(index, open) * 6 + ageOf(recent.indexOf(one), recent) * 2;
    return [
      [rank, write(1, 24)],
      // Where the log ends on a failure, its reason decides the next step.
      [rank + (!isClosed && ageOf(recent.indexOf(one), recent) < 2 ? 3 : 40), write(4, 60)],
    ];
  });
  if (halted) items.push([[5, `${words.apiError} ${said(bodies.text(halted), 50)}`]]);
  return { title: words.errors, layout: 'list', items, counted: words.count.errors };
}
