import { ImportJob, type JobRevision } from '$lib/core/import/job';
import type { ImportOptions } from '$lib/core/model/import';
import { exclusively, type SourceStamp } from '$lib/storage/database';
import { listDeleted } from '$lib/storage/folders';
import { LibraryWriter, type StoredRevision } from '$lib/storage/import-store';
import { findRelatives } from '$lib/storage/sessions';
import { readRules } from './privacy-rules';

export type Job = ImportJob<LibraryWriter>;

export const newJob = (options: ImportOptions): Job => new ImportJob(new LibraryWriter(), options);

export interface Committing {
  /** Runs under the lock before anything else, and may throw to store nothing. */
  check?(): Promise<void>;
  /** Gets each job's revision before it is stored, and gives the stamps to store with it. */
  stamps?(job: Job, revision: JobRevision): SourceStamp[];
}

/** Stores in one transaction the jobs that touch no thread of an earlier one, and gives the rest. */
async function commitRound(
  jobs: Job[],
  done: Map<Job, JobRevision>,
  how: Committing,
): Promise<Job[]> {
  const joins = jobs.map((job) => job.joins);
  const [relatives, deleted, rules] = await Promise.all([
    findRelatives(joins),
    listDeleted(),
    readRules(),
  ]);
  const taken = new Set<string>();
  const round = new Map<Job, JobRevision & StoredRevision>();
  for (const [index, job] of jobs.entries()) {
    const stored = relatives[index] ?? [];
    const keys = [...(joins[index] ?? []), ...stored.map(({ id }) => id)];
    if (keys.some((key) => taken.has(key))) continue;
    for (const key of keys) taken.add(key);
    // Another tab may have redacted a word, or switched masking on, while the files were read.
    job.redactor.addWords(rules.words);
    if (rules.maskPersonal) job.redactor.startMasking();
    const revision = await job.revise(stored, job.options.restoreDeleted ? new Set() : deleted);
    const isNew =
      !stored.length &&
      revision.threads.every(({ id }) => taken.has(id)) &&
      !keys.some((key) => deleted.has(key));
    round.set(job, { ...revision, isNew, stamps: how.stamps?.(job, revision) });
  }
  await LibraryWriter.store(
    [...round.keys()].map(({ store }) => store),
    [...round.values()],
  );
  for (const [job, revision] of round) {
    job.committed(revision);
    done.set(job, revision);
  }
  return jobs.filter((job) => !round.has(job));
}

/**
 * The one way into the library, for dropped files, followed folders and backups. Each job is stored
 * whole or not at all. Many share a transaction, since a transaction costs more than a small session.
 */
export function commitJobs(jobs: Job[], how: Committing = {}): Promise<Map<Job, JobRevision>> {
  return exclusively(async () => {
    await how.check?.();
    const done = new Map<Job, JobRevision>();
    for (let left = jobs; left.length;) left = await commitRound(left, done, how);
    return done;
  });
}
