import { restore } from '../../src/lib/core/backup/restore';
import { blockOf, endLine, headerLine } from '../../src/lib/core/backup/write';
import { unpackChunk } from '../../src/lib/core/chunks/chunk';
import type { Revision } from '../../src/lib/core/chunks/store';
import { groupByKeys } from '../../src/lib/core/model/groups';
import type { Mark } from '../../src/lib/core/model/mark';
import { previewFamily, rewriteFamily } from '../../src/lib/core/privacy/rewrite';
import type { Sweep } from '../../src/lib/core/privacy/sweeper';
import { MemoryLibrary } from './read';

/** A library in memory with marks, which can be swept, backed up and restored. */
export class KeptLibrary extends MemoryLibrary {
  marks: Mark[] = [];
  settings: Record<string, unknown> = {};

  marksOf = async (threads: string[]) =>
    this.marks.filter(({ thread }) => threads.includes(thread));
  abandon = async () =>
    void (await super.commit(async () => ({ threads: [], summaries: [], retired: [] })));

  override async commit<Made extends Revision & { marks?: Mark[] }>(revise: () => Promise<Made>) {
    const made = await super.commit(revise);
    const all = [...this.marks, ...(made.marks ?? [])];
    this.marks = [...new Map(all.map((mark) => [mark.thread + mark.node, mark])).values()];
    return made;
  }

  private withMarks() {
    const families = groupByKeys([...this.threads.values()], (thread) => thread.joins);
    return Promise.all(
      families.map(async (threads) => ({
        threads,
        marks: await this.marksOf(threads.map(({ id }) => id)),
      })),
    );
  }

  async preview(sweep: Sweep) {
    return Promise.all(
      (await this.withMarks()).map((family) => previewFamily(family, this, sweep)),
    );
  }

  async sweep(sweep: Sweep) {
    const made = [];
    for (const family of await this.withMarks())
      made.push(await this.commit(() => rewriteFamily(family, this, sweep)));
    return made;
  }

  async backup(words: string[] = []) {
    const families = await this.withMarks();
    let text = headerLine(new Date(0), this.settings);
    for (const family of families)
      for await (const lines of blockOf(family, this, { words, rules: { maskPersonal: false } }))
        text += lines;
    return text + endLine(families.length);
  }

  restore(content: string | Uint8Array) {
    return restore(new Blob([content as BlobPart]), {
      store: this,
      adopt: async (settings) => (Object.assign(this.settings, settings), {}),
    });
  }

  /** What is stored, whatever its chunks. */
  content() {
    const threads = [...this.threads.values()].map(
      ({ chunks, aliases = [], anchors = [], ...thread }) => ({
        ...thread,
        names: [...new Set(aliases), ...new Set(anchors)],
        events: chunks.flatMap((key) => unpackChunk(this.chunks.get(key)!)),
      }),
    );
    return { threads: threads.sort((a, b) => a.id.localeCompare(b.id)), marks: this.marks };
  }
}
