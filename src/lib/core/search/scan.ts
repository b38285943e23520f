import type { BodyPart, ChunkPart } from '../chunks/chunk';
import type { Redacted } from '../redact/redactor';
import { escapeRegExp } from '../text/pattern';
import { callMatches } from './call-matches';
import type { Match } from './hit';
import { shippedMatches } from './makers';
import { Matcher } from './matcher';
import { isAboutCalls, isEmpty, isInPeriod, type Query } from './query';
import { chunksOf, type ReadParts, type Target } from './target';
import { markMatches, textMatches, titleMatches } from './text-matches';

/** One part of one session, searched. */
export interface Scanned {
  session: string;
  part: BodyPart;
  /** How many sessions of this part remain. */
  left: number;
  matches: Match[];
}

/** Chunks asked for at once. Those of the conversation are far smaller than the others. */
const READ_TOGETHER = { talk: 96, entries: 32, work: 16 };

/** Each session's chunks in turn. The next group is read while this one is searched. */
async function* readAhead(
  targets: Target[],
  part: ChunkPart,
  read: ReadParts,
): AsyncGenerator<[Target, Redacted<string>[]]> {
  const keys = targets.flatMap(chunksOf);
  let asked = 0;
  const ask = (): Promise<Redacted<string>[]> => {
    const reading = read(keys.slice(asked, (asked += READ_TOGETHER[part])), part);
    // If the search is given up, nobody awaits it.
    reading.catch(() => undefined);
    return reading;
  };
  const reading = [ask(), ask()];
  const ready: Redacted<string>[] = [];
  for (const target of targets) {
    const count = chunksOf(target).length;
    while (ready.length < count) {
      reading.push(ask());
      ready.push(...((await reading.shift()) ?? []));
    }
    yield [target, ready.splice(0, count)];
  }
}

/** From the start of a word, so that a short name is not found inside another. */
function named(targets: Target[], names: string[], nameOf: (target: Target) => string): Target[] {
  if (!names.length) return targets;
  const pattern = new RegExp(`(?<![\\p{L}\\d])(?:${names.map(escapeRegExp).join('|')})`, 'iu');
  return targets.filter((target) => pattern.test(nameOf(target)));
}

function inScope(query: Query, all: Target[]): Target[] {
  const dated = all.filter(({ summary }) => isInPeriod(query, summary.start, summary.end));
  const ofAgent = named(
    dated,
    query.agents,
    ({ summary }) => `${summary.agent}\n${summary.format}`,
  );
  // A project's whole name means that project alone, and not others whose names hold it.
  const isExact = (name: string, { project }: Target): boolean =>
    project?.toLowerCase() === name.toLowerCase();
  const partial = query.projects.filter((name) => !all.some((target) => isExact(name, target)));
  const loosely = new Set(
    partial.length ? named(ofAgent, partial, ({ project = '' }) => project) : [],
  );
  return ofAgent.filter(
    (target) =>
      !query.projects.length ||
      loosely.has(target) ||
      query.projects.some((name) => isExact(name, target)),
  );
}

/** Searches sessions in the order given: every conversation first, then the tool traffic. */
export async function* scan(query: Query, all: Target[], read: ReadParts): AsyncGenerator<Scanned> {
  if (isEmpty(query)) return;
  const targets = inScope(query, all);
  const matcher = new Matcher(query.wanted, query.unwanted);

  if (isAboutCalls(query)) {
    let left = targets.length;
    for await (const [target, entries] of readAhead(targets, 'entries', read)) {
      const matches = await callMatches(target, entries, { query, matcher, part: 'work', read });
      yield { session: target.summary.id, part: 'work', left: --left, matches };
    }
    return;
  }

  // Filters alone list their sessions by their prompts.
  const isPrompt = query.isPrompt || !query.terms.length;
  for (const part of isPrompt ? (['talk'] as const) : (['talk', 'work'] as const)) {
    const scanning = { query: { ...query, isPrompt }, matcher, part, read };
    let left = targets.length;
    for await (const [target, bodies] of readAhead(targets, part, read)) {
      let matches = await textMatches(target, bodies, scanning);
      if (part === 'talk' && !isPrompt) {
        // Most titles repeat a prompt.
        if (!matches.length) matches = titleMatches(target, matcher);
        matches = [
          ...(await shippedMatches(target, scanning)),
          ...markMatches(target, scanning),
          ...matches,
        ];
      }
      yield { session: target.summary.id, part, left: --left, matches };
    }
  }
}
