import { Block } from '$lib/core/backup/block';
import { restore, type RestoreReport, type Restoring } from '$lib/core/backup/restore';
import { blockOf, endLine, headerLine } from '$lib/core/backup/write';
import { throttled } from '$lib/core/model/throttle';
import type { Word } from '$lib/core/redact/words';
import { storedChunks } from '$lib/storage/chunks';
import { exclusively } from '$lib/storage/database';
import { LibraryWriter } from '$lib/storage/import-store';
import { whileImporting } from '$lib/storage/pending';
import { listSettings, writeSetting } from '$lib/storage/settings';
import { addShareRemovals, addWords, type ShareRemovals } from '$lib/storage/words';
import { commitJobs } from './commit';
import { eachFamily, type OnShare } from './families';
import { unfuse } from './unfuse';

function rulesOf(settings: Record<string, unknown>): { words: Word[]; maskPersonal: boolean } {
  const { words, maskPersonal } = settings;
  return { words: Array.isArray(words) ? words : [], maskPersonal: maskPersonal === true };
}

async function writeLibrary(
  write: (text: string) => Promise<void>,
  onShare: OnShare,
): Promise<void> {
  const settings = await listSettings();
  const { words, maskPersonal } = rulesOf(settings);
  await write(headerLine(new Date(), settings));
  let blocks = 0;
  for await (const read of eachFamily(onShare)) {
    await exclusively(async () => {
      const family = await read();
      if (!family.threads.length) return;
      for await (const text of blockOf(family, storedChunks, { words, rules: { maskPersonal } }))
        await write(text);
      blocks++;
    });
  }
  await write(endLine(blocks));
}

export const backup = {
  /** The browser collects the stream outside script memory, on disk where it is large. */
  async make(onShare: OnShare): Promise<Blob> {
    const { readable, writable } = new CompressionStream('gzip');
    const writer = writable.getWriter();
    const encoder = new TextEncoder();
    const [file] = await Promise.all([
      new Response(readable, { headers: { 'content-type': 'application/gzip' } }).blob(),
      writeLibrary((text) => writer.write(encoder.encode(text)), onShare).then(() =>
        writer.close(),
      ),
    ]);
    return file;
  },

  restore(file: Blob, onProgress: (bytesRead: number) => void): Promise<RestoreReport> {
    const restoring: Restoring<LibraryWriter> = {
      async commit(blocks) {
        const revisions = [...(await commitJobs(blocks)).values()];
        // A backup from release 1.0.0 may bring back what an import has since taken apart.
        await unfuse(revisions.flatMap(({ uncorrected }) => uncorrected));
      },
      abandon: (block) => block.store.abandon(),
      onProgress: throttled(onProgress),
      async adopt(settings) {
        if (settings.words) await addWords(rulesOf(settings).words);
        if (settings.shareRemovals) await addShareRemovals(settings.shareRemovals as ShareRemovals);
        const own = await listSettings();
        for (const [key, value] of Object.entries(settings))
          if (!(key in own)) await writeSetting(key, value);
        const options = {
          ...rulesOf({ ...settings, ...own }),
          strict: false,
          restoreDeleted: true,
        };
        return () => new Block(new LibraryWriter(), options);
      },
    };
    return whileImporting(() => restore(file, restoring));
  },
};
