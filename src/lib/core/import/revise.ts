import { groupByKeys } from '../model/groups';
import type { SessionSummary } from '../model/summary';
import type { Thread } from '../model/thread';
import { derived, type Redacted, type Redactor } from '../redact/redactor';
import { loadThreads } from '../chunks/load-threads';
import { skeletonOf, type Skeleton } from '../tree/skeleton';
import { summarize } from '../tree/summary';
import { mergeThread } from './merge';
import type { Revision } from '../chunks/store';
import type { ChunkWriter } from '../chunks/writer';

/** A thread as one file has it, with the chunks that are not committed yet. */
export interface Copy {
  thread: Thread;
  hasContent: boolean;
  /** The file came without a folder. */
  isLoose: boolean;
  /** The stored chunk that these chunks follow, if they are only the end of a growing file. */
  follows?: string;
}

export interface Revised extends Revision {
  /** Ids of the threads that are new or differ from what was stored. */
  changed: string[];
}

const essence = ({ chunks, details, joins }: Thread): string =>
  JSON.stringify([chunks, details, joins]);

/** Works out what the library must hold once a job's copies have joined the stored threads. */
export class Reviser {
  /** The session as it was last summarised, which a growing file lengthens. */
  private skeleton?: Skeleton;

  constructor(
    private readonly writer: ChunkWriter,
    private readonly redactor: Redactor,
  ) {}

  async revise(copies: Copy[], stored: Thread[]): Promise<Revised> {
    const merged = new Map(stored.map((thread) => [thread.id, thread]));
    for (const { thread, follows } of copies) {
      const known = merged.get(thread.id);
      const isSequel = follows !== undefined && follows === known?.chunks.at(-1);
      merged.set(
        thread.id,
        known ? await mergeThread(known, thread, this.writer, isSequel) : thread,
      );
    }
    const before = new Map(stored.map((thread) => [thread.id, essence(thread)]));
    const isChanged = (thread: Thread): boolean => before.get(thread.id) !== essence(thread);
    const read = new Map(
      copies.filter((copy) => copy.hasContent).map((copy) => [copy.thread.id, copy]),
    );

    const revised: Revised = { threads: [], summaries: [], retired: [], changed: [] };
    for (const family of groupByKeys([...merged.values()], (thread) => thread.joins)) {
      // An index names every session, and most of its titles are known already.
      if (!family.some((thread) => read.has(thread.id) || isChanged(thread))) continue;
      const threads = await this.scrubbed(family);
      const summary = await this.summarize(threads);
      // A loose file that only has a companion's name may be anything, so it needs its session.
      if (!summary && threads.some(({ id }) => read.get(id)?.isLoose)) continue;
      if (summary) revised.summaries.push(this.redactor.scrub(summary));
      for (const thread of threads) {
        revised.threads.push(thread);
        merged.set(thread.id, thread);
        if (isChanged(thread)) revised.changed.push(thread.id);
      }
    }
    const kept = new Set([...merged.values()].flatMap((thread) => thread.chunks));
    revised.retired = stored.flatMap((thread) => thread.chunks).filter((key) => !kept.has(key));
    return revised;
  }

  /** The threads without any value that the job has found by now. */
  private async scrubbed(threads: Thread[]): Promise<Redacted<Thread>[]> {
    const clean: Redacted<Thread>[] = [];
    for (const { details, fileName, ...thread } of threads) {
      const chunks: string[] = [];
      for (const key of thread.chunks) chunks.push(await this.writer.scrubbed(key));
      const text = this.redactor.scrub({ details, fileName });
      clean.push(derived(text, (redacted): Thread => ({ ...thread, ...redacted, chunks })));
    }
    return clean;
  }

  private async summarize(threads: Thread[]): Promise<SessionSummary | undefined> {
    const earlier = this.skeleton;
    this.skeleton = skeletonOf(await loadThreads(threads, this.writer, earlier?.loaded), earlier);
    return this.skeleton && summarize(this.skeleton.joined, this.skeleton.turns);
  }
}
