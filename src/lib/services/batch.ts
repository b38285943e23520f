import type { JobRevision } from '$lib/core/import/job';
import { isLoose } from '$lib/core/import/source';
import { ownersOf } from '$lib/core/model/ids';
import type { FileOutcome, ImportOptions, ImportProgress } from '$lib/core/model/import';
import { throttled } from '$lib/core/model/throttle';
import type { SourceStamp } from '$lib/storage/database';
import { commitJobs, newJob, type Job } from './commit';
import type { PlannedFile } from './plan';
import { Previewer } from './previewer';
import { deliveriesFrom } from './relay';

export interface BatchResult {
  files: FileOutcome[];
  /** The threads that the files became, and those of them and their relatives that changed. */
  threads: string[];
  changed: string[];
  /** Threads that kept events of an older reader. Release 1.0.0 may have fused other sessions into them. */
  uncorrected: string[];
}

export type BatchProgress = Pick<ImportProgress, 'bytesRead' | 'preview' | 'isWhole'>;

/** Storing pauses for up to this long, so that a processor core is free to draw the first tree. */
const PREVIEW_WAIT_MS = 200;
/** Sessions that are read at once, so that parsing one hides the wait for another's file. */
const READS_AT_ONCE = 8;

/** Completes the outcome of a file that was read, and gives its stamp if it need not be read again. */
export function conclude(
  file: PlannedFile,
  outcome: FileOutcome,
  { threadsOf, summaries, changed, uncorrected }: JobRevision,
): SourceStamp | undefined {
  if (outcome.status !== 'imported') return undefined;
  const threads = threadsOf.get(file) ?? [];
  const [first] = threads;
  const isIndex = !file.stamp.joins.length;
  const ids = new Set(threads.map(({ id }) => id));
  const hasSession = summaries.some((session) => session.threads.some((id) => ids.has(id)));
  if (!first) outcome.status = 'deleted';
  else if (!hasSession && !isIndex && (isLoose(file) || !file.isCompanion)) {
    outcome.status = 'foreign';
    outcome.message = file.isCompanion
      ? 'belongs to none of these logs. Open it together with its session’s log, or open their folder.'
      : 'holds no conversation.';
  } else if (!changed.some((id) => ids.has(id))) outcome.status = 'unchanged';
  const isSettled = !outcome.message && !uncorrected.some((id) => ids.has(id));
  if (!first || !isSettled || isLoose(file)) return undefined;
  return { ...file.stamp, thread: first.id, owners: isIndex ? [] : ownersOf(first) };
}

/**
 * Reads and stores some sessions, each given as the files that belong together. With `feedPort`, the
 * first file is a large one that another worker parses, and its session can be seen while it is read.
 */
export async function storeBatch(
  sessions: PlannedFile[][],
  options: ImportOptions,
  onProgress?: (progress: BatchProgress) => unknown,
  feedPort?: MessagePort,
): Promise<BatchResult> {
  const jobs = new Map(sessions.map((files) => [newJob(options), files]));
  const outcomes = new Map<PlannedFile, FileOutcome>();
  const report = onProgress && throttled(onProgress);
  let bytesRead = 0;

  async function read(job: Job, files: PlannedFile[]): Promise<void> {
    const looksNew = !files.some((file) => file.hasStoredKin);
    // Values that were removed before keep their numbers if they are known from the start.
    if (!looksNew)
      job.redactor.recall(await job.store.relatives(files.flatMap(({ stamp }) => stamp.joins)));
    const preview = feedPort && new Previewer(job, job.store);
    for (const file of files) {
      let counted = 0;
      const onBlock = async (position: number): Promise<void> => {
        bytesRead += position - counted;
        counted = position;
        const isNews = preview && !preview.id && (await preview.publish());
        const progress = { bytesRead, preview: preview?.id };
        if (!isNews) return void report?.(progress);
        const waited = new Promise((resolve) => setTimeout(resolve, PREVIEW_WAIT_MS));
        await Promise.race([onProgress?.(progress), waited]);
      };
      const deliveries = feedPort && file === files[0] ? deliveriesFrom(feedPort) : undefined;
      outcomes.set(file, await job.read(file, { onBlock, deliveries }));
    }
    if (await preview?.publish()) onProgress?.({ bytesRead, preview: preview?.id, isWhole: true });
    await job.prepare(looksNew);
  }

  try {
    const waiting = jobs.entries();
    const readOn = async (): Promise<void> => {
      for (const [job, files] of waiting) await read(job, files);
    };
    const reads = Array.from({ length: READS_AT_ONCE }, readOn);
    // After a failure, nothing may still be writing when the jobs are abandoned.
    await Promise.allSettled(reads);
    await Promise.all(reads);
    const done = await commitJobs([...jobs.keys()], {
      stamps: (job, revision) =>
        (jobs.get(job) ?? []).flatMap(
          (file) => conclude(file, outcomes.get(file) as FileOutcome, revision) ?? [],
        ),
    });
    const revisions = [...done.values()];
    const logs = [...jobs].flatMap(([job, files]) =>
      files.flatMap(
        (file) => (file.stamp.joins.length && done.get(job)?.threadsOf.get(file)) || [],
      ),
    );
    return {
      files: [...outcomes.values()],
      threads: logs.map(({ id }) => id),
      changed: revisions.flatMap(({ changed }) => changed),
      uncorrected: revisions.flatMap(({ uncorrected }) => uncorrected),
    };
  } catch (error) {
    await Promise.allSettled([...jobs.keys()].map(({ store }) => store.abandon()));
    throw error;
  }
}
