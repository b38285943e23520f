import type { Revision } from '$lib/core/import/store';
import type { Mark } from '$lib/core/model/mark';
import type { Redacted } from '$lib/core/redact/redactor';
import { LibraryWriter } from './import-store';
import { listMarks, saveMarks } from './marks';

/** Stores a revision's marks just ahead of it, so that a session never shows without its notes. */
export class MarkedWriter extends LibraryWriter {
  readonly marksOf = listMarks;

  override commit<Made extends Revision & { marks?: Redacted<Mark>[] }>(
    revise: () => Promise<Made>,
  ): Promise<Made> {
    return super.commit(async () => {
      const made = await revise();
      if (made.marks?.length) await saveMarks(made.marks);
      return made;
    });
  }
}
