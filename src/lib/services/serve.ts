import { expose } from 'comlink';
import { holdLock } from '$lib/storage/locks';

export interface Served {
  /** Gives the name of a lock that is held until this worker dies, however it dies. */
  lifeline(): Promise<string>;
}

/** Offers services to the page. */
export function serve(services: object): void {
  const lifeline = async (): Promise<string> => {
    const name = `coppice-worker-${crypto.randomUUID()}`;
    await holdLock(name);
    return name;
  };
  expose({ ...services, lifeline });
}
