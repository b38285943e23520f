import { withFreshEntries } from '../chunks/derived';
import { loadThreads } from '../chunks/load-threads';
import type { ImportStore, Revision } from '../chunks/store';
import type { ChunkWriter } from '../chunks/writer';
import { digest } from '../model/digest';
import { groupByKeys } from '../model/groups';
import { joinsOf } from '../model/ids';
import type { Mark } from '../model/mark';
import type { Thread } from '../model/thread';
import { derived, type Redacted } from '../redact/redactor';
import { skeletonOf, type Skeleton } from '../tree/skeleton';
import { summarize } from '../tree/summary';
import { mergeThread, withCopy } from './merge';
import { isSameLog } from './same-log';
import { isEmptied, rehomed, separate, type Separated } from './separate';
import { Survey } from './survey';
import { wasTar } from './taken';

/** A thread as one file has it, with the chunks that are not committed yet. */
export interface Copy {
  thread: Thread;
  hasContent: boolean;
  /** The file came without a folder. */
  isLoose: boolean;
  /** The stored chunk that these chunks follow, if they are only the end of a growing file. */
  follows?: string;
  /** Changes the thread before it merges with the stored copy of its log. */
  beneath?(copy: Thread, stored: Thread): Thread;
}

export interface Revised extends Revision {
  /** Ids of the threads that are new or differ from what was stored. */
  changed: string[];
  /** Stored threads that a copy was merged into, and that still hold events from format 1. */
  uncorrected: string[];
  /** The thread that each copy became. It has another id where a different log had the copy's. */
  storedAs: Map<Copy, Thread>;
}

/** The details are sorted, since merging a shorter copy changes their order and nothing else. */
const essence = ({ chunks, details, parent }: Thread): string =>
  JSON.stringify([
    chunks,
    Object.entries(details)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
    parent,
  ]);

/** The thread under another id, without the names by which it would join the holder of its own. */
function renamed(thread: Thread, id: string, holder: Thread): Thread {
  const isFree = (key: string): boolean => !holder.joins.includes(key);
  const header = {
    ...thread,
    id,
    aliases: thread.aliases?.filter(isFree),
    anchors: thread.anchors?.filter(isFree),
  };
  return { ...header, joins: [...new Set([...joinsOf(header), ...thread.joins.filter(isFree)])] };
}

/** One revision of the library in the making. */
class Reviser {
  /** The stored threads that were looked at, as they were found. */
  private readonly stored = new Map<string, Thread>();
  private readonly threads = new Map<string, Thread>();
  /** By alias, the id of a thread that has it. */
  private readonly holders = new Map<string, string>();
  private readonly storedAs = new Map<Copy, string>();
  /** Threads that lost a name or events to another, each with the first one that it lost to. */
  private readonly separated = new Map<string, string>();
  /** The new ids of events that left a fused thread. */
  private readonly moved = new Map<string, string>();

  constructor(
    private readonly store: ImportStore,
    private readonly writer: ChunkWriter,
    private readonly cache: { skeleton?: Skeleton },
  ) {}

  async takeStored(threads: Thread[]): Promise<void> {
    const unseen = threads.filter(({ id }) => !this.stored.has(id));
    this.writer.redactor.recall(unseen);
    for (const thread of await withFreshEntries(unseen, this.store)) {
      this.stored.set(thread.id, thread);
      for (const alias of thread.aliases ?? []) this.holders.set(alias, thread.id);
      this.threads.set(thread.id, thread);
    }
  }

  async takeCopies(copies: Copy[]): Promise<void> {
    // Parents first, so that a subagent can follow its session to another id.
    const ordered = copies.toSorted(
      (a, b) => Number(!!a.thread.parent) - Number(!!b.thread.parent),
    );
    const homes = new Map<string, string>();
    for (const copy of ordered) {
      const { id, parent, joins } = copy.thread;
      const home = (parent && homes.get(parent.thread)) || parent?.thread;
      let { thread } = copy;
      if (parent && home && home !== parent.thread) {
        const moved = joins.map((key) => (key === parent.thread ? home : key));
        thread = { ...thread, parent: { ...parent, thread: home }, joins: moved };
      }
      const merged = await this.withOwnNames(await this.merged(thread, copy));
      if (!homes.has(id)) homes.set(id, merged.id);
      this.threads.set(merged.id, merged);
      this.storedAs.set(copy, merged.id);
    }
  }

  /**
   * Takes from each thread what belongs to a session that it names, and from `fused` what belongs to
   * any other thread. A tar of which nothing is left goes altogether.
   */
  async separate(fused: string | undefined): Promise<void> {
    const { threads, writer } = this;
    for (const [id, thread] of threads) {
      let survey: Survey | undefined;
      for (const name of id === fused ? [...threads.keys()] : new Set(thread.aliases)) {
        const other = name !== id && threads.get(name);
        if (!other) continue;
        survey ??= await Survey.of(thread, writer);
        const rest = await separate(survey, await Survey.of(other, writer), writer, this.moved);
        if (!rest) continue;
        threads.set(id, rest);
        survey = await Survey.of(rest, writer);
        if (!this.separated.has(id)) this.separated.set(id, name);
      }
      const isRest = id === fused && this.separated.has(id) && wasTar(thread);
      if (isRest && survey && isEmptied(survey)) threads.delete(id);
    }
  }

  async finish(addMarks: Revising['addMarks']): Promise<Revised> {
    const { redactor } = this.writer;
    const isChanged = (thread: Thread): boolean => {
      const before = this.stored.get(thread.id);
      return !before || essence(before) !== essence(thread);
    };
    const read = new Map(
      [...this.storedAs].flatMap(([copy, id]) => (copy.hasContent ? [[id, copy]] : [])),
    );
    const threads: Redacted<Thread>[] = [];
    const summaries: Revised['summaries'] = [];
    const sessions: Separated[] = [];
    for (const family of groupByKeys([...this.threads.values()], (thread) => thread.joins)) {
      // An index names every session, and most of its titles are known already.
      if (
        !this.separated.size &&
        !family.some((thread) => read.has(thread.id) || isChanged(thread))
      )
        continue;
      const clean = await this.scrubbed(family);
      const skeleton = await this.skeletonOf(clean);
      // A loose file that only has a companion's name may be anything, so it needs its session.
      if (!skeleton && clean.some(({ id }) => read.get(id)?.isLoose)) continue;
      for (const thread of redactor.remember(clean)) {
        threads.push(thread);
        this.threads.set(thread.id, thread);
      }
      if (!skeleton) continue;
      const summary = redactor.scrub(summarize(skeleton.joined, skeleton.turns));
      summaries.push(summary);
      if (this.separated.size)
        sessions.push({ threads: summary.threads, holds: (id) => skeleton.joined.events.has(id) });
    }
    const kept = new Set([...this.threads.values()].flatMap((thread) => thread.chunks));
    return {
      threads,
      summaries,
      retired: [...this.stored.values()]
        .flatMap(({ chunks }) => chunks)
        .filter((key) => !kept.has(key)),
      removedThreads: [...this.stored.keys()].filter((id) => !this.threads.has(id)),
      ...(await this.reviseMarks(sessions, addMarks)),
      changed: threads.filter(isChanged).map(({ id }) => id),
      uncorrected: [...this.storedAs].flatMap(([copy, id]) => {
        const [before, now] = [this.stored.get(id), this.threads.get(id) as Thread];
        return before && !now.reader && (copy.thread.reader || isChanged(now)) ? id : [];
      }),
      storedAs: new Map(
        [...this.storedAs].map(([copy, id]) => [copy, this.threads.get(id) as Thread]),
      ),
    };
  }

  /** The copy merged with the stored copy of its log, or by itself under an id that is free. */
  private async merged(copy: Thread, { follows, beneath }: Copy): Promise<Thread> {
    const { writer } = this;
    let thread = copy;
    for (let tries = 1; ; tries++) {
      const known = this.threads.get(thread.id);
      if (!known) return thread;
      if (follows !== undefined && follows === known.chunks.at(-1))
        return withCopy(
          known,
          thread,
          await writer.folded([...known.chunks, ...copy.chunks]),
          true,
        );
      const old = await Survey.of(known, writer);
      const fresh = await Survey.of(beneath?.(thread, known) ?? thread, writer);
      if (await isSameLog(old, fresh, writer)) return mergeThread(old, fresh, writer);
      // The same log must find the same id again, and its first time keeps that search short.
      thread = renamed(thread, digest(`${copy.id} ${fresh.firstPrompt?.time} ${tries}`), known);
      await this.takeStored(await this.store.relatives([thread.id]));
    }
  }

  /** The thread without new aliases that a different log has, since those would join the two. */
  private async withOwnNames(thread: Thread): Promise<Thread> {
    const known = new Set(this.threads.get(thread.id)?.aliases).add(thread.id);
    for (const alias of thread.aliases?.filter((name) => !known.has(name)) ?? []) {
      const holder = this.holders.get(alias);
      const other = holder !== thread.id && this.threads.get(holder ?? '');
      if (!holder) this.holders.set(alias, thread.id);
      if (!other || thread.anchors?.some((key) => other.anchors?.includes(key))) continue;
      const [old, fresh] = [
        await Survey.of(other, this.writer),
        await Survey.of(thread, this.writer),
      ];
      if (await isSameLog(old, fresh, this.writer)) continue;
      const isOther = (key: string): boolean => key !== alias;
      thread = {
        ...thread,
        aliases: thread.aliases?.filter(isOther),
        joins: thread.joins.filter(isOther),
      };
    }
    return thread;
  }

  /** The threads without any value that has been found by now. */
  private async scrubbed(threads: Thread[]): Promise<Redacted<Thread>[]> {
    const { redactor } = this.writer;
    const known = redactor.learned;
    const clean: Redacted<Thread>[] = [];
    for (const thread of threads) {
      const chunks: string[] = [];
      for (const key of thread.chunks) chunks.push(await this.writer.scrubbed(key));
      const { details, fileName, parentName, problems } = thread;
      const text = redactor.scrub({ details, fileName, parentName, problems });
      clean.push(derived(text, (redacted): Thread => ({ ...thread, ...redacted, chunks })));
    }
    // Masking that starts late learns account names here, and earlier text may hold them too.
    return redactor.learned > known ? this.scrubbed(clean) : clean;
  }

  private async skeletonOf(threads: Thread[]): Promise<Skeleton | undefined> {
    const earlier = this.separated.size ? undefined : this.cache.skeleton;
    const loaded = await loadThreads(threads, this.writer, earlier?.loaded);
    return (this.cache.skeleton = skeletonOf(loaded, earlier));
  }

  /** Marks lose the values that were found, and follow events that went to another session. */
  private async reviseMarks(
    sessions: Separated[],
    addMarks: Revising['addMarks'],
  ): Promise<Pick<Revision, 'marks' | 'removedMarks'>> {
    const { redactor } = this.writer;
    if (!redactor.learned && !this.separated.size && !addMarks) return {};
    const stored = this.stored.size ? await this.store.marksOf([...this.stored.keys()]) : [];
    const placeOf = ({ thread, node }: Mark): string => `${thread} ${node}`;
    const marks = new Map<string, Mark>(stored.map((mark) => [placeOf(mark), mark]));
    const removedMarks: Mark[] = [];
    const homes = new Map([...this.storedAs].map(([{ thread }, id]) => [thread.id, id]));
    const threadOf = (id: string): string => homes.get(id) ?? id;
    const families = addMarks ? groupByKeys([...this.threads.values()], ({ joins }) => joins) : [];
    const copied = new Set(homes.values());
    const kin = new Set(
      families.flatMap((family) =>
        family.some(({ id }) => copied.has(id)) ? family.map(({ id }) => id) : [],
      ),
    );
    const own = stored.filter(({ thread }) => kin.has(thread));
    for (const mark of addMarks?.(own, threadOf) ?? []) marks.set(placeOf(mark), mark);
    const added = new Map(stored.flatMap((mark) => (mark.added ? [[mark.node, mark]] : [])));
    for (const mark of this.separated.size ? [...marks.values()] : []) {
      // The remaining marks of a thread that goes, such as a note on its root, move to its first log.
      const heir = !this.threads.has(mark.thread) && this.separated.get(mark.thread);
      const moved =
        rehomed(mark, added, sessions, this.moved) ?? (heir && { ...mark, thread: heir });
      if (!moved || placeOf(moved) === placeOf(mark)) continue;
      const there = marks.get(placeOf(moved));
      const set = Object.entries(there ?? {}).filter(([, value]) => value !== undefined);
      const lostName = there?.label && there.label !== moved.label ? moved.label : undefined;
      const note =
        [...new Set([there?.note, moved.note, lostName].filter(Boolean))].join('\n\n') || undefined;
      marks.delete(placeOf(mark));
      marks.set(placeOf(moved), { ...moved, ...Object.fromEntries(set), note });
      removedMarks.push(mark);
    }
    const unchanged = new Set<Mark>(stored);
    const clean = [...marks.values()].map((mark) => redactor.scrub(mark));
    return { marks: clean.filter((mark) => !unchanged.has(mark)), removedMarks };
  }
}

export interface Revising {
  store: ImportStore;
  writer: ChunkWriter;
  /** The session as it was last summarised, which a growing file only lengthens. */
  cache?: { skeleton?: Skeleton };
  /** A thread into which release 1.0.0 may have put the events of the other stored threads. */
  fused?: string;
  /** Gets the marks of the copies' sessions and where each copy went. Gives marks to store as well. */
  addMarks?(own: Mark[], threadOf: (id: string) => string): Mark[];
}

/** Works out what the library must hold once the copies have joined their stored relatives. */
export async function revise(
  copies: Copy[],
  stored: Thread[],
  { store, writer, cache = {}, fused, addMarks }: Revising,
): Promise<Revised> {
  const reviser = new Reviser(store, writer, cache);
  await reviser.takeStored(stored);
  await reviser.takeCopies(copies);
  await reviser.separate(fused);
  const revised = await reviser.finish(addMarks);
  await writer.settled();
  return revised;
}
