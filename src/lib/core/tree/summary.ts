import type { LinkedEvent } from '../model/session';
import type { SessionSummary } from '../model/summary';
import type { ThreadDetails } from '../model/thread';
import { plural } from '../text/format';
import { oneLine } from '../text/shorten';
import type { Joined, SessionThread } from './join';
import { isBare } from './labels';
import { countStats } from './stats';
import type { Turns } from './turns';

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

function missingParts({ threads, events, named }: Joined): string[] {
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
    if (entry.thread && !named.has(entry.thread) && !(call && started.has(call))) subagents++;
    if (entry.fullOutput && !events.has(entry.fullOutput)) outputs++;
  }
  return [
    ...threads.flatMap(({ thread }) => thread.details.leftOut ?? []),
    ...new Set(parents),
    ...(subagents ? [plural(subagents, 'subagent log')] : []),
    ...(outputs
      ? [plural(outputs, 'file of stored tool output', 'files of stored tool output')]
      : []),
  ];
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

export function summarize(joined: Joined, turns: Turns): SessionSummary {
  const [own] = joined.threads;
  const facts = detailsOf(own, joined);
  const prompts = turns.turns
    .flatMap((turn) => turn.prompt?.entry ?? [])
    .filter((entry) => !entry.private);
  const opening =
    prompts.find(({ input, gist }) => (input === 'typed' || input === 'plan') && !isBare(gist)) ??
    prompts.find(({ input }) => input !== 'local') ??
    prompts[0] ??
    turns.main.find(({ entry }) => entry.kind === 'reply')?.entry;
  let start: number | undefined;
  let end: number | undefined;
  for (const { entry } of joined.events.values()) {
    if (!entry.time) continue;
    start = Math.min(start ?? entry.time, entry.time);
    end = Math.max(end ?? entry.time, entry.time);
  }
  const loggedCost = turns.main.reduce(
    (sum, { entry, spent }) => sum + ((spent && entry.usage?.costUsd) || 0),
    0,
  );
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
    title: oneLine(
      facts.name?.trim() || facts.title?.trim() || opening?.gist || 'Untitled session',
      TITLE_LENGTH,
    ),
    folder: facts.folder,
    branch: facts.branch,
    commit: facts.commit,
    repository: facts.repository,
    model: facts.model,
    costUsd: facts.costUsd ?? (loggedCost || undefined),
    start: start ?? facts.started,
    end: end ?? facts.started,
    stats: countStats(joined, turns),
    lastPrompt: lastBefore(
      turns.tip,
      ({ entry }) => entry.kind === 'prompt' && entry.input !== 'local' && !entry.private,
    ),
    lastReply: lastBefore(turns.tip, ({ entry }) => entry.kind === 'reply'),
    state: stateOf(turns.tip),
    missing: missingParts(joined),
  };
}
