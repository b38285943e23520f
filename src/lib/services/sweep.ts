import { previewFamily, rewriteFamily, type Found } from '$lib/core/privacy/rewrite';
import type { Sweep } from '$lib/core/privacy/sweeper';
import { storedChunks } from '$lib/storage/chunks';
import { exclusively } from '$lib/storage/database';
import { LibraryWriter } from '$lib/storage/import-store';
import { addWords } from '$lib/storage/words';
import { eachFamily, type OnShare } from './families';

export interface FoundIn extends Found {
  thread: string;
}

export const sweep = {
  /** Where stored text would change, most places first. */
  async preview(wanted: Sweep, onShare: OnShare): Promise<FoundIn[]> {
    const found: FoundIn[] = [];
    for await (const read of eachFamily(onShare)) {
      await exclusively(async () => {
        const family = await read();
        const finds = await previewFamily(family, storedChunks, wanted);
        if (finds.places) found.push({ ...finds, thread: family.threads[0]?.id ?? '' });
      });
    }
    return found.sort((a, b) => b.places - a.places);
  },

  /** Each session changes whole or not at all. */
  async apply(wanted: Sweep, onShare: OnShare): Promise<void> {
    // The lock is taken even without new words: an import has then either committed, and is swept
    // below, or will read the new words and the masking switch when it commits.
    const typed = wanted.words.filter((word) => typeof word === 'string');
    await exclusively(async () => typed.length && addWords(typed));
    const writer = new LibraryWriter();
    try {
      for await (const read of eachFamily(onShare))
        await writer.commit(async () => rewriteFamily(await read(), writer, wanted));
    } finally {
      await writer.abandon();
    }
  },
};
