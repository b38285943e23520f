import { wrap, type Remote } from 'comlink';
import type { Served } from '$lib/services/serve';

/** Each service's methods, as promises. */
export type Services<Api> = { [Name in keyof Api]: Remote<Api[Name]> };

type Method = (...args: unknown[]) => Promise<unknown>;

const lookUp = <Value>(get: (name: string) => Value): Record<string, Value> =>
  new Proxy(
    {},
    { get: (_, name) => (typeof name === 'string' && name !== 'then' ? get(name) : undefined) },
  );

/**
 * Owns one worker that runs `serve`. Comlink alone would wait for ever on a dead worker; here its
 * calls reject, and the next call starts another.
 */
export class WorkerLink<Api> {
  readonly services = lookUp((service) =>
    lookUp(
      (method): Method =>
        (...args) =>
          this.call(service, method, args),
    ),
  ) as Services<Api>;
  private running?: {
    worker: Worker;
    remote: Remote<Served>;
    calls: Set<(reason: unknown) => void>;
  };

  constructor(private readonly create: () => Worker) {}

  start(): NonNullable<WorkerLink<Api>['running']> {
    if (this.running) return this.running;
    const worker = this.create();
    const running = (this.running = { worker, remote: wrap<Served>(worker), calls: new Set() });
    const died = (): void => {
      if (this.running === running)
        this.stop(
          new Error(
            'The background worker stopped, perhaps for lack of memory. The library is unharmed.',
          ),
        );
    };
    worker.addEventListener('error', died);
    running.remote.lifeline().then(
      (lock) => navigator.locks.request(lock, died),
      () => {
        this.stop(
          new Error(
            'Coppice needs https or localhost: this browser shares no storage locks with other pages.',
          ),
        );
      },
    );
    return running;
  }

  /** Ends the worker at once. Calls under way reject with `reason`. */
  stop(reason?: unknown): void {
    const { running } = this;
    this.running = undefined;
    running?.worker.terminate();
    for (const reject of running?.calls ?? []) reject(reason);
  }

  private call(service: string, method: string, args: unknown[]): Promise<unknown> {
    const { remote, calls } = this.start();
    const target = (remote as unknown as Record<string, Record<string, Method>>)[service]?.[
      method
    ] as Method;
    return new Promise((resolve, reject) => {
      calls.add(reject);
      target(...args)
        .then(resolve, reject)
        .finally(() => calls.delete(reject));
    });
  }
}
