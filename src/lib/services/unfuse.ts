/**
 * Release 1.0.0 read joined Codex, Pi and Gemini logs into one thread, which names none of the others.
 * Once those logs are imported by themselves, their events are taken out of that thread.
 */

import { loadThreads } from '$lib/core/chunks/load-threads';
import { ChunkWriter } from '$lib/core/chunks/writer';
import { revise } from '$lib/core/import/revise';
import { wasTar } from '$lib/core/import/taken';
import { Redactor } from '$lib/core/redact/redactor';
import { storedChunks } from '$lib/storage/chunks';
import { LibraryWriter } from '$lib/storage/import-store';
import { listSessions, readThreads } from '$lib/storage/sessions';

/** The threads that release 1.0.0 made of whole tars. Most have an id that no log has. */
export async function findStoredTars(): Promise<string[]> {
  return (await readThreads()).filter(wasTar).map(({ id }) => id);
}

/** Repairs the named threads, and gives the threads that changed. */
export async function unfuse(ids: string[]): Promise<string[]> {
  const changed: string[] = [];
  const sessions = ids.length ? await listSessions() : [];
  for (const id of new Set(ids)) {
    const [loaded] = await loadThreads(await readThreads([id]), storedChunks);
    if (!loaded) continue;
    const times = loaded.chunks.flatMap(({ entries }) =>
      entries.filter(({ kind }) => kind === 'prompt' || kind === 'reply').map(({ time }) => time),
    );
    // Only a session that ran at the time of a message can be its source, or one without times.
    const others = sessions
      .filter(
        ({ format, start = 0, end = start }) =>
          format === loaded.thread.format &&
          times.some((time) => (time ? start <= time && time <= end : start === end)),
      )
      .flatMap(({ threads }) => threads.filter((other) => other !== id));
    if (!others.length) continue;
    const store = new LibraryWriter();
    const writer = new ChunkWriter(store, new Redactor());
    try {
      const revised = await store.commit(async () =>
        revise([], await store.relatives([id, ...others]), { store, writer, fused: id }),
      );
      for (const thread of revised.changed) changed.push(thread);
    } finally {
      await store.abandon();
    }
  }
  return changed;
}
