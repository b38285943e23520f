import type { BodyPart, ChunkPart } from '../chunks/chunk';
import type { Redacted } from '../redact/redactor';
import { escapeRegExp } from '../text/pattern';
import { callMatches } from './call-matches';
import type { Match } from './hit';
import { Matcher } from './matcher';
import { isAboutCalls, isEmpty, type Query } from './query';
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
function ofAgents(targets: Target[], agents: string[]): Target[] {
  const named = new RegExp(`\\b(?:${agents.map(escapeRegExp).join('|')})`, 'i');
  return targets.filter(({ summary }) => named.test(`${summary.agent}\n${summary.format}`));
}

/** Searches sessions in the order given: every conversation first, then the tool traffic. */
export async function* scan(query: Query, all: Target[], read: ReadParts): AsyncGenerator<Scanned> {
  if (isEmpty(query)) return;
  const targets = query.agents.length ? ofAgents(all, query.agents) : all;
  const matcher = new Matcher(query.terms);

  if (isAboutCalls(query)) {
    let left = targets.length;
    for await (const [target, entries] of readAhead(targets, 'entries', read)) {
      const matches = await callMatches(target, entries, { query, matcher, part: 'work', read });
      yield { session: target.summary.id, part: 'work', left: --left, matches };
    }
    return;
  }

  // An agent alone lists its sessions by their prompts.
  const isPrompt = query.isPrompt || !query.terms.length;
  for (const part of isPrompt ? (['talk'] as const) : (['talk', 'work'] as const)) {
    const scanning = { query: { ...query, isPrompt }, matcher, part, read };
    let left = targets.length;
    for await (const [target, bodies] of readAhead(targets, part, read)) {
      let matches = await textMatches(target, bodies, scanning);
      if (part === 'talk' && !isPrompt) {
        // Most titles repeat a prompt.
        if (!matches.length) matches = titleMatches(target, matcher);
        matches = markMatches(target, scanning).concat(matches);
      }
      yield { session: target.summary.id, part, left: --left, matches };
    }
  }
}
