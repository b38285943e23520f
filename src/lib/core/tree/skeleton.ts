import type { Entry } from '../model/entry';
import type { Thread } from '../model/thread';
import { addEvent, joinThreads, type Joined } from './join';
import type { LoadedThread } from '../chunks/load-threads';
import { findTurns, placeInTurn, type Turns } from './turns';

/** A session's graph and turns, from which its summary and its tree are made. */
export interface Skeleton {
  loaded: LoadedThread[];
  joined: Joined;
  turns: Turns;
}

type Chunks = LoadedThread['chunks'];

/** What decides a thread's place in its session. An alias counts only once another thread uses it. */
const standing = ({ aliases = [], parent, details }: Thread, used: Set<unknown>): string =>
  JSON.stringify([
    [...new Set(aliases)].filter((name) => used.has(name)),
    parent,
    details.nativeId,
    details.started,
  ]);

/** The chunks that were added to the session's own thread, if nothing else has changed. */
function addedChunks(
  { loaded: before, joined }: Skeleton,
  loaded: LoadedThread[],
): Chunks | undefined {
  const [own, ...others] = joined.threads;
  // Forks share events and numbers with the session, so only subagents may stand beside it.
  if (loaded.length !== before.length || others.some((member) => member.isMain)) return undefined;
  const earlier = new Map(before.map((item) => [item.thread.id, item]));
  const used = new Set(loaded.map(({ thread }) => thread.parent?.thread));
  let added: Chunks = [];
  for (const { thread, chunks } of loaded) {
    const was = earlier.get(thread.id);
    if (!was || standing(was.thread, used) !== standing(thread, used)) return undefined;
    if (was.chunks.some(({ key }, index) => chunks[index]?.key !== key)) return undefined;
    if (thread.id === own.thread.id) added = chunks.slice(was.chunks.length);
    else if (chunks.length !== was.chunks.length) return undefined;
  }
  return added;
}

/** Whether entries only lengthen the live branch, and touch nothing before its last turn. */
function continuesTip({ joined, turns }: Skeleton, entries: Entry[]): boolean {
  const { events, awaited, callIndex, threads } = joined;
  const lastTurn = turns.live.at(-1);
  const ids = new Set<string>();
  let tip = turns.tip?.entry.id;
  return (
    lastTurn !== undefined &&
    // The join placed it, and may place it otherwise once more follows.
    !lastTurn.prompt?.inferred &&
    entries.every(({ id, parent, kind, callId, origin, bookmark, task, thread }) => {
      const call = callId ? callIndex.calls.get(callId) : undefined;
      const isPlain =
        parent === tip &&
        !events.has(id) &&
        !ids.has(id) &&
        !awaited.has(id) &&
        kind !== 'topic' &&
        kind !== 'output' &&
        !origin &&
        !bookmark &&
        !(
          threads.length > 1 &&
          (task ||
            thread ||
            (kind === 'call' && threads.some((member) => member.thread.parent?.call === callId)))
        ) &&
        !(callId && callIndex.isAnswered(callId)) &&
        (!call || turns.turnOf[call.order] === lastTurn);
      ids.add((tip = id));
      return isPlain;
    })
  );
}

function grow(skeleton: Skeleton, loaded: LoadedThread[], chunks: Chunks): void {
  const { joined, turns } = skeleton;
  const threads = new Map(loaded.map(({ thread }) => [thread.id, thread]));
  // Events point at their thread, so the old objects take the new details.
  for (const { thread } of joined.threads) Object.assign(thread, threads.get(thread.id));
  // A question is answered by the next prompt that is not a command to the client.
  for (const turn of turns.live.toReversed()) {
    turn.drawn = undefined;
    if (turn.prompt?.entry.input !== 'local') break;
  }
  const [own] = joined.threads;
  for (const { key, entries } of chunks) {
    for (const entry of entries) {
      const event = addEvent(joined.events, entry, own.thread, key);
      event.before = turns.tip;
      turns.tip?.after.push(event);
      turns.tip = event;
      own.events.push(event);
      joined.callIndex.enter(event);
      const lastNumber = turns.turns.at(-1)?.number ?? 0;
      const opened = placeInTurn(event, turns);
      if (opened) turns.live.push(Object.assign(opened, { number: lastNumber + 1 }));
    }
  }
  skeleton.loaded = loaded;
}

/**
 * Undefined if no thread holds a conversation. `earlier` is the same session before a change: where
 * the log has simply gone on, it is lengthened in place, at a cost that follows what is new.
 */
export function skeletonOf(loaded: LoadedThread[], earlier?: Skeleton): Skeleton | undefined {
  const added = earlier && addedChunks(earlier, loaded);
  if (
    added &&
    continuesTip(
      earlier,
      added.flatMap((chunk) => chunk.entries),
    )
  ) {
    grow(earlier, loaded, added);
    return earlier;
  }
  const joined = joinThreads(loaded);
  return joined && { loaded, joined, turns: findTurns(joined) };
}
