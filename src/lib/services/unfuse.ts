import { loadThreads } from '$lib/core/chunks/load-threads';
import { ChunkWriter } from '$lib/core/chunks/writer';
import { revise } from '$lib/core/import/revise';
import { Redactor } from '$lib/core/redact/redactor';
import { storedChunks } from '$lib/storage/chunks';
import { LibraryWriter } from '$lib/storage/import-store';
import { listSessions, readThreads } from '$lib/storage/sessions';

/**
 * Version 1 read joined Codex, Pi and Gemini logs into one thread, which names none of the others.
 * This finds them in the library by the times of their prompts, and takes their events out of the
 * threads. Gives the threads that changed.
 */
export async function unfuse(ids: string[]): Promise<string[]> {
  const changed: string[] = [];
  const sessions = ids.length ? await listSessions() : [];
  for (const { thread, chunks } of await loadThreads(await readThreads(ids), storedChunks)) {
    const times = chunks.flatMap(({ entries }) =>
      entries.flatMap(({ kind, time }) => (kind === 'prompt' && time) || []),
    );
    const others = sessions.filter(
      ({ format, threads, start = 0, end = 0 }) =>
        format === thread.format &&
        !threads.includes(thread.id) &&
        times.some((time) => start <= time && time <= end),
    );
    if (!others.length) continue;
    const suspects = [thread.id, ...others.map(({ id }) => id)];
    const store = new LibraryWriter();
    const writer = new ChunkWriter(store, new Redactor());
    try {
      const revised = await store.commit(async () =>
        revise([], await store.relatives(suspects), { store, writer, suspects }),
      );
      for (const id of revised.changed) changed.push(id);
    } finally {
      await store.abandon();
    }
  }
  return changed;
}
