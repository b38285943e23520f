import { gunzipSync } from 'node:zlib';
import { unpackChunk } from '$lib/core/chunks/chunk';
import type { Mark } from '$lib/core/model/mark';
import type { Sweep } from '$lib/core/privacy/sweeper';
import { backup } from '$lib/services/backup';
import { sweep } from '$lib/services/sweep';
import { writeSetting } from '$lib/storage/settings';
import { MemoryLibrary } from './read';

const ignore = () => {};

/** A library with marks and settings, which can be swept, backed up and restored. */
export class KeptLibrary extends MemoryLibrary {
  get marks() {
    return [...this.records<Mark>('marks').values()];
  }

  set marks(marks: Mark[]) {
    this.replace(
      'marks',
      marks.map((mark) => [[mark.thread, mark.node], mark]),
    );
  }

  get settings() {
    return Object.fromEntries(this.records('settings'));
  }

  set settings(settings: Record<string, unknown>) {
    this.replace('settings', Object.entries(settings));
  }

  preview(wanted: Sweep) {
    return this.run(() => sweep.preview(wanted, ignore));
  }

  sweep(wanted: Sweep) {
    return this.run(() => sweep.apply(wanted, ignore));
  }

  /** The backup's text, unpacked. */
  backup(words?: string[]) {
    return this.run(async () => {
      if (words) await writeSetting('words', words);
      return gunzipSync(await (await backup.make(ignore)).arrayBuffer()).toString();
    });
  }

  restore(content: string | Uint8Array) {
    return this.run(() => backup.restore(new Blob([content as BlobPart]), ignore));
  }

  /** What is stored, whatever its chunks. */
  content() {
    const stored = this.chunks;
    const threads = [...this.threads.values()].map(
      ({ chunks, aliases = [], anchors = [], ...thread }) => ({
        ...thread,
        names: [...new Set(aliases), ...new Set(anchors)],
        events: chunks.flatMap((key) => unpackChunk(stored.get(key)!)),
      }),
    );
    return { threads, marks: this.marks };
  }

  private replace(name: string, records: [key: unknown, value: unknown][]) {
    const store = this.store(name);
    store.clear();
    for (const [key, value] of records) store.records.put({ key, value });
  }
}
