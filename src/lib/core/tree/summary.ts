import { modelOf } from '../cost/spends';
import { branchByScript, placeAfter } from '../facts/place';
import { HOUR, hourOf } from '../model/hours';
import type { LinkedEvent } from '../model/session';
import type { Marks, SessionSummary, Work } from '../model/summary';
import type { ThreadDetails } from '../model/thread';
import type { Trouble } from '../model/tree';
import { isBare, nameFromRequest } from '../text/request-words';
import { plural } from '../text/format';
import { reportsWork } from '../text/reply-words';
import { sentencesOf } from '../text/sentences';
import { oneLine } from '../text/shorten';
import type { Joined, SessionThread } from './join';
import { billOf } from './bill';
import { courseOf, unfinishedOf, type Course } from './course';
import { andMore, asName, requestOf, workTakenUp } from './labels';
import { countStats } from './stats';
import { sumTrouble } from './totals';
import { troubleIn } from './trouble';
import type { Turn, Turns } from './turns';
import { workedIn } from './worked';

const TITLE_LENGTH = 120;

/** A thread's facts, with what its companions add. */
export function detailsOf(member: SessionThread, { threads, named }: Joined): ThreadDetails {
  const companions = threads.filter(
    ({ thread }) =>
      thread.parent?.relation === 'companion' && named.get(thread.parent.thread) === member,
  );
  return Object.assign(
    {},
    member.thread.details,
    ...companions.map(({ thread }) => thread.details),
  );
}

function missingParts({ threads, events, named }: Joined): { words: string[]; subagents: number } {
  const parents = threads.flatMap(({ thread: { parent, parentName = '' } }) =>
    parent && parent.relation !== 'companion' && !named.has(parent.thread)
      ? `the session that it ${parent.relation === 'fork' ? 'was forked from' : 'is a subagent of'} (${oneLine(parentName.replace(/^[\w-]+:/, ''), 80)})`
      : [],
  );
  const started = new Set<LinkedEvent | undefined>();
  for (const event of events.values()) if (event.startedBy) started.add(event.startedBy);
  let subagents = 0;
  let outputs = 0;
  for (const { entry, call } of events.values()) {
    const isMissing = entry.thread && !named.get(entry.thread)?.events.length;
    if (isMissing && !(call && started.has(call))) subagents++;
    if (entry.fullOutput && !events.has(entry.fullOutput)) outputs++;
  }
  const words = [
    ...threads.flatMap(({ thread }) => thread.details.leftOut ?? []),
    ...new Set(parents),
    ...(subagents ? [plural(subagents, 'subagent log')] : []),
    ...(outputs
      ? [plural(outputs, 'file of stored tool output', 'files of stored tool output')]
      : []),
  ];
  return { words, subagents };
}

function stateOf(tip: LinkedEvent | undefined): SessionSummary['state'] {
  let ended = false;
  for (let event = tip; event; event = event.before) {
    const { kind, endsTurn, questions, meaning, note, input } = event.entry;
    ended ||= endsTurn === true || note === 'interrupt' || note === 'command-output';
    if (kind === 'call' && !event.result && (meaning === 'ask' || meaning === 'plan'))
      return ended ? 'finished' : 'waiting';
    if (kind === 'reply' && ended && questions) return 'waiting';
    if (kind === 'link' || kind === 'note' || kind === 'compaction') continue;
    return ended || kind === 'topic' || input === 'local' ? 'finished' : 'working';
  }
  return 'finished';
}

function lastBefore(
  tip: LinkedEvent | undefined,
  wanted: (event: LinkedEvent) => boolean,
): string | undefined {
  let event = tip;
  while (event && !wanted(event)) event = event.before;
  return event?.entry.gist;
}

interface TurnTally {
  /** How many events the turn had when it was counted. */
  length: number;
  work: Work[];
  trouble: Trouble[];
}

/** A stretch of work that crosses the hour is cut there, so that midnight divides it truly. */
function workOf(events: LinkedEvent[]): Work[] {
  const answer = events.find(({ entry }) => entry.usage?.model) ?? events[0];
  const model = answer && modelOf(answer);
  const hours = new Map<number, number>();
  workedIn(events, ({ entry: { time: end = 0 } }, ms) => {
    for (let hour = hourOf(end - ms); hour < end; hour += HOUR) {
      const within = Math.min(end, hour + HOUR) - Math.max(end - ms, hour);
      hours.set(hour, (hours.get(hour) ?? 0) + within);
    }
  });
  return Array.from(hours, ([time, ms]) => ({ time, model, ms }));
}

function sumWork(parts: Work[]): Work[] {
  const sums = new Map<string, Work>();
  for (const part of parts) {
    const key = `${part.time} ${part.model}`;
    sums.set(key, { ...part, ms: part.ms + (sums.get(key)?.ms ?? 0) });
  }
  return [...sums.values()];
}

/** Only the last turn of a growing log changes, so the others are counted once. */
const tallies = new WeakMap<Turn, TurnTally>();

function tallyOf(turn: Turn): TurnTally {
  const { events } = turn;
  let tally = tallies.get(turn);
  if (tally?.length !== events.length) {
    const trouble = troubleIn(events).map(({ mark }) => mark);
    tallies.set(turn, (tally = { length: events.length, work: workOf(events), trouble }));
  }
  return tally;
}

/** A library row needs the number of commits, and the words of only the last few. */
const MOST_SUBJECTS = 20;

function marksOf({ commits, pullRequests, check }: Course, { live }: Turns): Marks {
  const opened = pullRequests.flatMap(({ number, subject: title, url, event }) =>
    number ? { number, title, url, time: event.entry.time } : [],
  );
  const made = commits.map(({ hash, subject, event: { entry } }, index) => ({
    hash,
    subject: index < commits.length - MOST_SUBJECTS ? undefined : subject,
    time: entry.time,
  }));
  return {
    pullRequests: opened.length ? opened : undefined,
    commits: made.length ? made : undefined,
    check: check?.mark,
    trouble: sumTrouble(live.flatMap((turn) => tallyOf(turn).trouble)),
  };
}

/** What was shipped, or else the agent's report on its last work. */
function outcomeOf({ pullRequests, commits, line }: Course, title: string): string | undefined {
  const subjects = (pullRequests.length ? pullRequests : commits).flatMap(
    ({ subject }) => subject ?? [],
  );
  const names = [...new Set(subjects.map(asName))];
  if (names.some((name) => name !== title))
    return names.slice(0, 2).join('; ') + andMore(names.length - 1);
  const lastWork = line.findLastIndex(({ entry }) => entry.kind === 'call');
  const reports = ({ entry }: LinkedEvent): unknown => entry.outcome;
  return (line.slice(lastWork + 1).find(reports) ?? line.findLast(reports))?.entry.outcome;
}

/** The first real request. Where work began without one, as after "/review", that work's name. */
function titleOf({ turns, main }: Turns, { commits, pullRequests }: Course): string | undefined {
  const spoken = turns.filter(({ prompt }) => prompt && !prompt.entry.private);
  for (const { prompt, events } of spoken) {
    if (!prompt || prompt.entry.input === 'local' || prompt.entry.input === 'shell') continue;
    const name = nameFromRequest(requestOf(prompt.entry));
    if (name) return name;
    const own = new Set(events);
    const subject = [pullRequests[0], commits[0]].find((one) => one && own.has(one.event))?.subject;
    if (subject) return asName(subject);
  }
  const first = spoken.find(({ prompt }) => prompt?.entry.input !== 'local') ?? spoken[0];
  const gist = first?.prompt?.entry.gist;
  const isWord = gist && /^\p{L}+$/u.test(gist) && !isBare(gist);
  const shown = main.filter(({ entry }) => !entry.private);
  // A command's first step is mostly to load its context, so a report of work names it better.
  const report = shown.find(({ entry }) => reportsWork(entry.outcome ?? ''))?.entry.outcome;
  const reported = first?.prompt?.entry.input === 'command' && report && sentencesOf(report)[0];
  const work = reported ? reported.replace(/\.$/, '') : workTakenUp({}, shown);
  return (!isWord && work) || gist || main.find(({ entry }) => entry.kind === 'reply')?.entry.gist;
}

export function summarize(
  joined: Joined,
  turns: Turns,
  course = courseOf(turns.tip, joined.events.values()),
): SessionSummary {
  const [own] = joined.threads;
  const facts = detailsOf(own, joined);
  const title = oneLine(
    facts.name?.trim() || facts.title?.trim() || titleOf(turns, course) || 'Untitled session',
    TITLE_LENGTH,
  );
  let start: number | undefined;
  let end: number | undefined;
  for (const { entry } of joined.events.values()) {
    if (!entry.time) continue;
    start = Math.min(start ?? entry.time, entry.time);
    end = Math.max(end ?? entry.time, entry.time);
  }
  const work = sumWork(turns.turns.flatMap((turn) => tallyOf(turn).work));
  const missing = missingParts(joined);
  const { branch, commit } = { ...facts, ...placeAfter(course.line) };
  const isBranchKnown = (branchByScript(course.line) ?? branch) === branch;
  return {
    id: own.thread.id,
    threads: joined.threads.map(({ thread }) => thread.id),
    nativeIds: [
      ...new Set(
        joined.threads.flatMap(({ isMain, thread }) => (isMain && thread.details.nativeId) || []),
      ),
    ],
    format: own.thread.format,
    agent: facts.sharedFrom ? `${oneLine(facts.sharedFrom, 40)} (shared)` : own.thread.agent,
    title,
    folder: facts.folder,
    branch: isBranchKnown ? branch : undefined,
    commit,
    repository: facts.repository,
    model: facts.model,
    bill: billOf(joined, facts, missing.subagents > 0),
    start: start ?? facts.started,
    end: end ?? facts.started,
    workedMs: work.reduce((sum, { ms }) => sum + ms, 0) || undefined,
    work,
    outcome: outcomeOf(course, title),
    marks: marksOf(course, turns),
    unfinished: unfinishedOf(course),
    stats: countStats(joined, turns),
    lastPrompt: lastBefore(
      turns.tip,
      ({ entry }) => entry.kind === 'prompt' && entry.input !== 'local' && !entry.private,
    ),
    lastReply: lastBefore(turns.tip, ({ entry }) => entry.kind === 'reply'),
    state: stateOf(turns.tip),
    hasEdits: turns.main.some(({ entry }) => entry.rewrites) || undefined,
    missing: missing.words,
  };
}
