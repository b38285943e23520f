import type { SessionServices } from '$workers/session';
import SessionWorker from '$workers/session?worker&inline';
import { WorkerLink, type Services } from './worker-link';

export const newSessionWorker = (): WorkerLink<SessionServices> =>
  new WorkerLink(() => new SessionWorker());

const link = newSessionWorker();

export const sessionWorker = (): Services<SessionServices> => link.services;

export function warmUp(): void {
  link.start();
}

/** Has the worker build a tree that is about to be opened. A failure shows when it is. */
export function prepareTree(id: string): void {
  link.services.tree.prepare(id).catch(() => {});
}
