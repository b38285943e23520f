import { proxy, transfer } from 'comlink';
import { groupByKeys } from '$lib/core/model/groups';
import type {
  ImportOptions,
  ImportProgress,
  ImportReport,
  SourceFile,
} from '$lib/core/model/import';
import { throttled } from '$lib/core/model/throttle';
import type { JobProgress, JobResult } from '$lib/services/import';
import type { PlannedFile } from '$lib/services/plan';
import { dropDeadImports } from '$lib/storage/pending';
import { findSession } from '$lib/storage/sessions';
import { newImportWorker } from './import-worker';
import { prepareTree } from './session-client';

type Job = PlannedFile[];

/** More than this only wait on the one database. */
const MOST_WORKERS = 6;
/** Two jobs a worker, so that one is parsed while the other waits on storage. */
const JOBS_PER_WORKER = 2;
const WATCHED_FROM_BYTES = 2e6;
/** Sending a file to a worker makes the page wait for the disk. */
const FILES_A_TASK = 64;

/** From this size, a lone session is worth two cores and a preview. */
const LARGE_FROM_BYTES = 8e6;

/** From this size memory counts more than time, and ending a worker is the one way to free it at once. */
const HUGE_FROM_BYTES = 3e8;

const first = newImportWorker();
const second = newImportWorker();

const sizeOf = (files: SourceFile[]): number => files.reduce((sum, { file }) => sum + file.size, 0);

export function warmUp(): void {
  first.start();
  second.start();
}

/** Has the second worker parse a file. Gives the port to take it from, and the end of that work. */
function parseApart(file: SourceFile, strict: boolean): [MessagePort, Promise<void>] {
  const { port1, port2 } = new MessageChannel();
  return [
    transfer(port2, [port2]),
    second.services.importing.feed(file, strict, transfer(port1, [port1])),
  ];
}

async function sessionsOf(threads: string[]): Promise<string[]> {
  const sessions = await Promise.all(threads.map(findSession));
  return [...new Set(sessions.flatMap((session) => session?.id ?? []))];
}

/** Imports files on as many workers as there are cores. Each session is stored whole or not at all. */
export async function runImport(
  files: SourceFile[],
  options: ImportOptions,
  onProgress: (progress: ImportProgress) => unknown,
  signal: AbortSignal,
): Promise<ImportReport> {
  const pool = [first, second];
  const stopAll = (reason?: unknown): void => pool.forEach((worker) => worker.stop(reason));
  const cancel = (): void => stopAll(signal.reason);
  signal.addEventListener('abort', cancel);
  try {
    const unsent = [...files];
    const more = proxy(async () => unsent.splice(0, FILES_A_TASK));
    const { jobs, passed, unchanged } = await first.services.importing.plan(more, options);
    const all = jobs.flat();
    const progress: ImportProgress = {
      bytesRead: 0,
      bytesTotal: sizeOf(all),
      filesRead: 0,
      filesTotal: all.length,
    };
    const report = throttled(onProgress);
    const done: { job: Job; result: JobResult }[] = [];

    const runJob = async (worker: typeof first, job: Job): Promise<void> => {
      const isHuge = jobs.length === 1 && sizeOf(job) > HUGE_FROM_BYTES;
      let counted = 0;
      const advance = ({ bytesRead, preview, isWhole }: JobProgress): unknown => {
        if (isWhole && isHuge) void parsing?.then(() => second.stop());
        // The tree is built on the idle core while the import commits.
        if (preview && isWhole && !isHuge) prepareTree(preview);
        progress.bytesRead += Math.max(0, bytesRead - counted);
        counted = Math.max(counted, bytesRead);
        return (preview ? onProgress : report)({ ...progress, preview });
      };
      const watcher = sizeOf(job) > WATCHED_FROM_BYTES ? proxy(advance) : undefined;
      const [largest] = job as [PlannedFile];
      const isLarge = jobs.length === 1 && largest.file.size > LARGE_FROM_BYTES;
      const [port, parsing] = isLarge ? parseApart(largest, options.strict) : [];
      const [result] = await Promise.all([
        worker.services.importing.run(job, options, watcher, port),
        parsing,
      ]);
      if (isHuge) stopAll();
      done.push({ job, result });
      progress.filesRead += job.length;
      advance({ bytesRead: sizeOf(job) });
    };
    while (pool.length < Math.min(jobs.length, navigator.hardwareConcurrency, MOST_WORKERS))
      pool.push(newImportWorker());
    const waiting = jobs.values();
    const lanes = Array.from({ length: JOBS_PER_WORKER }, () => pool).flat();
    await Promise.all(
      lanes.map(async (worker) => {
        for (const job of waiting) await runJob(worker, job);
      }),
    );

    // Files whose kinship showed only deep inside are read again together, to share what they found.
    const placed = await Promise.all(
      done.map(async ({ job, result }) => ({ job, sessions: await sessionsOf(result.threads) })),
    );
    for (const kin of groupByKeys(placed, ({ sessions }) => sessions)) {
      signal.throwIfAborted();
      if (kin.length > 1)
        await first.services.importing.run(
          kin.flatMap(({ job }) => job),
          options,
        );
    }
    const sessions = new Set([
      ...placed.flatMap((item) => item.sessions),
      ...(await sessionsOf(unchanged)),
    ]);
    return {
      sessions: [...sessions],
      files: [...done.flatMap(({ result }) => result.files), ...passed],
    };
  } catch (error) {
    stopAll(error);
    dropDeadImports().catch(() => {});
    throw error;
  } finally {
    signal.removeEventListener('abort', cancel);
    for (const worker of pool.slice(2)) worker.stop();
  }
}
