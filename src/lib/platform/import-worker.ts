import type { ImportServices } from '$workers/import';
import ImportWorker from '$workers/import?worker&inline';
import { WorkerLink } from './worker-link';

export const newImportWorker = (): WorkerLink<ImportServices> =>
  new WorkerLink(() => new ImportWorker());
