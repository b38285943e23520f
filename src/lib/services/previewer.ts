import type { ImportJob } from '$lib/core/import/job';
import type { LibraryWriter } from '$lib/storage/import-store';

/** Shows a new session while it is still being imported. A stored session needs no such preview. */
export class Previewer {
  id?: string;
  private isStored = false;

  constructor(
    private readonly job: ImportJob,
    private readonly writer: LibraryWriter,
  ) {}

  /** Whether there is something to show. */
  async publish(): Promise<boolean> {
    const threads = this.isStored
      ? []
      : (await this.job.preview()).filter(({ chunks }) => chunks.length);
    if (!threads[0]) return false;
    this.isStored = (await this.writer.relatives(threads.flatMap(({ joins }) => joins))).length > 0;
    if (this.isStored) return false;
    await this.writer.showPreview(threads);
    this.id = threads[0].id;
    return true;
  }
}
