import 'fake-indexeddb/auto';

const queues = new Map<string, Promise<unknown>>();
const held = new Set<string>();

/** Exclusive Web Locks, which Node 20 lacks. */
const locks = {
  request(name: string, ...rest: unknown[]) {
    const task = rest.at(-1) as (lock: object | null) => unknown;
    const { ifAvailable } = rest[0] as LockOptions;
    if (ifAvailable && held.has(name)) return Promise.resolve(task(null));
    const done = (queues.get(name) ?? Promise.resolve())
      .then(() => (held.add(name), task({ name })))
      .finally(() => held.delete(name));
    const free = done.catch(() => {});
    queues.set(name, free);
    return done;
  },
  query: async () => ({ held: [...held].map((name) => ({ name })) }),
};

Object.defineProperty(globalThis, 'navigator', { value: { locks }, configurable: true });
