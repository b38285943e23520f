import type { BodyPart } from '$lib/core/chunks/chunk';
import { groupBy } from '$lib/core/model/groups';
import type { Redacted } from '$lib/core/redact/redactor';
import { findHomes } from '$lib/core/library/projects';
import { withDiffs } from '$lib/core/transcript/hit-diffs';
import { hitOf, type Hit, type Match } from '$lib/core/search/hit';
import { parseQuery, type Query } from '$lib/core/search/query';
import { inReadingOrder, located } from '$lib/core/search/reading-order';
import { scan } from '$lib/core/search/scan';
import { chunksOf, type ReadParts, type Target } from '$lib/core/search/target';
import { onChange } from '$lib/storage/changes';
import { listMarks } from '$lib/storage/marks';
import { readParts } from '$lib/storage/search';
import { listSessions, readThreads } from '$lib/storage/sessions';
import { getSession, loadEvents } from './sessions';

/** The first hits in one part of a session, and how many there are in all. */
export interface SessionHits {
  session: string;
  hits: Hit[];
  count: number;
}

export interface Batch {
  found: SessionHits[];
  /** What is being searched now. */
  state: BodyPart | 'done';
  /** Sessions that remain in that part. */
  left?: number;
}

export interface Scope extends Pick<Query, 'forModel'> {
  session?: string;
  limit?: number;
}

/** A search that was given up ends within about this time. */
const BATCH_MS = 60;
const FIRST_HITS = { talk: 3, work: 2 };
const FIRST_EDITS = 8;
const MOST_KEPT_CHARACTERS = 100e6;
const PREPARED_TOGETHER = 256;

/** Conversations are searched again at every keystroke, and a chunk never changes. */
const talk = new Map<string, Promise<Redacted<string>>>();
let keptCharacters = 0;

const read: ReadParts = (keys, part) => {
  if (part !== 'talk') return readParts(keys, part);
  const unknown = keys.filter((key) => !talk.has(key));
  const reading = readParts(unknown, part);
  for (const [index, key] of unknown.entries()) {
    const keep = (parts: Redacted<string>[]): Redacted<string> => {
      const json = parts[index] as Redacted<string>;
      if (keptCharacters < MOST_KEPT_CHARACTERS) keptCharacters += json.length;
      else talk.delete(key);
      return json;
    };
    talk.set(key, reading.then(keep));
  }
  reading.catch(() => unknown.forEach((key) => talk.delete(key)));
  return Promise.all(keys.map((key) => talk.get(key) as Promise<Redacted<string>>));
};

async function listTargets(): Promise<Target[]> {
  const [summaries, threads, marks] = await Promise.all([
    listSessions(),
    readThreads(),
    listMarks(),
  ]);
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const marksOf = groupBy(marks, ({ thread }) => thread);
  const homes = findHomes(summaries);
  return summaries
    .sort((a, b) => (b.end ?? 0) - (a.end ?? 0))
    .map((summary) => ({
      summary,
      project: summary.folder && homes.get(summary)?.project.name,
      threads: summary.threads.flatMap((id) => byId.get(id) ?? []),
      marks: summary.threads.flatMap((id) => marksOf.get(id) ?? []),
    }));
}

let targets: Promise<Target[]> | undefined;

onChange(({ kind }) => {
  if (kind !== 'settings') targets = undefined;
  if (kind !== 'erased') return;
  talk.clear();
  keptCharacters = 0;
});

async function currentTargets(): Promise<Target[]> {
  try {
    return await (targets ??= listTargets());
  } catch (error) {
    targets = undefined;
    throw error;
  }
}

async function* everywhere(query: Query): AsyncGenerator<Batch, Batch> {
  let found: SessionHits[] = [];
  let began = performance.now();
  let shown: BodyPart | undefined;
  for await (const { session, part, left, matches } of scan(query, await currentTargets(), read)) {
    const hits = matches
      .slice(0, query.files.length ? FIRST_EDITS : FIRST_HITS[part])
      .map((match) => hitOf(match, query.terms));
    if (hits.length) found.push({ session, hits, count: matches.length });
    const isFirst = hits.length > 0 && shown !== part;
    if (left && !isFirst && performance.now() - began < BATCH_MS) continue;
    if (isFirst) shown = part;
    yield left ? { found, state: part, left } : { found, state: 'work' };
    found = [];
    began = performance.now();
  }
  return { found, state: 'done' };
}

async function* within(query: Query, id: string, limit: number): AsyncGenerator<Batch, Batch> {
  const session = await getSession(id);
  const { summary, threads, events } = session;
  const listed = query.projects.length ? await currentTargets() : [];
  const project = listed.find((other) => other.summary.id === summary.id)?.project;
  const target = { summary, threads, events, project, marks: await listMarks(summary.threads) };
  let all: Match[] = [];
  for await (const { matches } of scan(query, [target], readParts)) {
    all = all.concat(matches);
    yield { found: [], state: 'work' };
  }
  const hits = inReadingOrder(all, session)
    .slice(0, limit)
    .map((match) => hitOf(match, query.terms));
  return { found: [{ session: summary.id, hits, count: all.length }], state: 'done' };
}

const running = new Map<number, AsyncGenerator<Batch, Batch>>();

/** The page pulls batch after batch, so a search that it gives up does no more work. */
export const search = {
  /** With a session: its first `limit` hits in reading order, each with its node, in the last batch. */
  start(id: number, text: string, { session, limit = Infinity, forModel }: Scope): void {
    const query = { ...parseQuery(text), forModel };
    running.set(id, session ? within(query, session, limit) : everywhere(query));
  },

  async next(id: number): Promise<Batch | undefined> {
    return (await running.get(id)?.next())?.value;
  },

  stop(id: number): void {
    running.delete(id);
  },

  /** Adds each hit's node, turn and diff. */
  async locate(session: string, hits: Hit[]): Promise<Hit[]> {
    const loaded = await getSession(session);
    return withDiffs(located(hits, loaded), loaded, loadEvents);
  },

  /** Does ahead of time what the first search would wait for. */
  async prepare(): Promise<void> {
    const keys = (await currentTargets()).flatMap(chunksOf);
    while (keys.length && keptCharacters < MOST_KEPT_CHARACTERS)
      await read(keys.splice(0, PREPARED_TOGETHER), 'talk');
  },
};
