/** What a timeline holds for every file alike: its reads, and the commands that may rewrite files. */

import { pathOf } from '../facts/site';
import { factsOf } from '../facts/calls';
import {
  formattingIn,
  mayRewrite,
  rewritesBySubagent,
  rewritesOf,
  type Formatting,
  type Rewrite,
} from '../facts/rewrites';
import { groupBy } from '../model/groups';
import type { LinkedEvent, LoadEvents } from '../model/session';
import type { Timeline } from './timeline';

interface PlacedRewrite {
  at: number;
  event: LinkedEvent;
  rewrite: Rewrite;
  /** The index of the pop that ends this stash, or of the return to the branch that this one leaves. */
  undoneBy?: number;
}

export interface Surroundings {
  rewrites: PlacedRewrite[];
  /** Changes that the client noticed, whoever made them. */
  noticed: PlacedRewrite[];
  /** The calls that read a file, by its path. */
  reads: Map<string, LinkedEvent[]>;
}

/** By the result of a call, or the prompt with which the user ran a command. */
const found = new WeakMap<LinkedEvent, { rewrites: Rewrite[]; formatting: Formatting }>();
const LOADED_AT_ONCE = 500;

const causeOf = (event: LinkedEvent): LinkedEvent | undefined =>
  event.entry.kind === 'prompt' ? event : event.call?.result === event ? event.call : undefined;

async function findRewrites(events: LinkedEvent[], load: LoadEvents): Promise<void> {
  const fresh = events.flatMap((end) => {
    const cause = causeOf(end);
    return cause && !found.has(end) && mayRewrite(cause) ? { cause, end } : [];
  });
  const known = new Map(events.flatMap((end) => [...(found.get(end)?.formatting ?? [])]));
  for (let from = 0; from < fresh.length; from += LOADED_AT_ONCE) {
    const batch = fresh.slice(from, from + LOADED_AT_ONCE);
    const bodies = await load(batch.flatMap(({ cause, end }) => [cause, end]));
    batch.forEach(({ cause, end }, index) => {
      const [asked, result] = bodies.slice(index * 2, index * 2 + 2);
      const source =
        asked?.kind === 'call' ? asked.subject : asked?.kind === 'prompt' ? asked.text : '';
      const output = result?.kind === 'result' ? result.text : '';
      const formatting = formattingIn(cause, output);
      for (const [name, files] of formatting) known.set(name, files);
      found.set(end, { rewrites: rewritesOf(cause, source, output, known), formatting });
    });
  }
}

/** By the event with which each subagent without a log ended. */
async function bySubagents(
  events: LinkedEvent[],
  load: LoadEvents,
): Promise<Map<LinkedEvent, Rewrite[]>> {
  const logged = new Set(events.map(({ startedBy }) => startedBy));
  const rewrites = new Map<LinkedEvent, Rewrite[]>();
  for (const end of events) {
    const { call } = end;
    if (
      call?.entry.meaning !== 'delegate' ||
      logged.has(call) ||
      end !== (call.report ?? call.result)
    )
      continue;
    const [asked, report] = await load([call, end]);
    if (asked?.kind === 'call' && report && 'text' in report)
      rewrites.set(end, rewritesBySubagent(asked, report.text ?? ''));
  }
  return rewrites;
}

function inOrder(events: LinkedEvent[], delegated: Map<LinkedEvent, Rewrite[]>): PlacedRewrite[] {
  const all: PlacedRewrite[] = [];
  const stashes: PlacedRewrite[] = [];
  const departures = new Map<string | undefined, PlacedRewrite>();
  let [branch, recorded]: (string | undefined)[] = [];
  for (const [at, end] of events.entries()) {
    const event = causeOf(end) ?? end;
    for (const rewrite of found.get(end)?.rewrites ?? delegated.get(end) ?? []) {
      const { move } = rewrite;
      const placed: PlacedRewrite = { at, event, rewrite };
      let undone = move === 'pop' ? stashes.pop() : undefined;
      if (move === 'stash') stashes.push(placed);
      if (typeof move === 'object') {
        if (branch && move.branch === branch) continue;
        undone = departures.get(move.branch);
        departures.delete(move.branch);
        if (branch) departures.set(branch, placed);
        branch = move.branch;
      }
      if (undone) undone.undoneBy = all.length;
      all.push(placed);
    }
    const made =
      event === end ? undefined : factsOf(event).git.findLast(({ action }) => action === 'branch');
    if (made?.isNew) branch = made.branch;
    const logged = end.entry.place?.branch;
    if (!logged || logged === recorded) continue;
    const isSwitch = branch && branch !== 'HEAD' && logged !== branch;
    if (isSwitch && end.thread.parent?.relation !== 'subagent')
      all.push({ at, event: end, rewrite: { by: 'switch', command: logged, covers: () => true } });
    branch = recorded = logged;
  }
  return all;
}

/** Claude Code looks for changed files after each prompt and result, so a change came just before that. */
function noticedChanges(events: LinkedEvent[]): PlacedRewrite[] {
  let looked = 0;
  return events.flatMap((event, at): PlacedRewrite[] => {
    const { kind, foundChanged } = event.entry;
    if (kind === 'prompt' || kind === 'result') looked = at;
    if (!foundChanged) return [];
    const changed = pathOf(foundChanged, event);
    const rewrite: Rewrite = { by: 'unseen', command: '', covers: (path) => path === changed };
    return [{ at: looked, event: events[looked] ?? event, rewrite }];
  });
}

export async function surroundingsOf(
  { events }: Timeline,
  load: LoadEvents,
): Promise<Surroundings> {
  await findRewrites(events, load);
  const reads = events.flatMap((end) => {
    const call = end.entry.status === 'ok' ? causeOf(end) : undefined;
    return call?.entry.meaning === 'read' ? call : [];
  });
  const rewrites = inOrder(events, await bySubagents(events, load));
  return {
    rewrites,
    noticed: noticedChanges(events),
    reads: groupBy(reads, (call) => pathOf(call.entry.gist, call)),
  };
}
