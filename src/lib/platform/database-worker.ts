import type { DatabaseServices } from '$workers/database';
import DatabaseWorker from '$workers/database?worker&inline';
import { WorkerLink } from './worker-link';

export const newDatabaseWorker = (): WorkerLink<DatabaseServices> =>
  new WorkerLink(() => new DatabaseWorker());
