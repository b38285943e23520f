import { expose, wrap } from 'comlink';
import { FileFeed, type Delivery } from '$lib/core/import/feed';
import type { SourceFile } from '$lib/core/model/import';

type Pull = () => Promise<IteratorResult<Delivery, void>>;

/** How far parsing may run ahead of storing, which bounds the memory between the two. */
const AHEAD = 8;

/** Parses a file for the worker at the port's other end. Resolves when it has taken everything. */
export function feedTo(source: SourceFile, strict: boolean, port: MessagePort): Promise<void> {
  const deliveries = new FileFeed().read(source, strict, false);
  return new Promise((resolve) => {
    const pull: Pull = async () => {
      const next = await deliveries.next();
      if (next.done) resolve();
      return next;
    };
    expose(pull, port);
  });
}

export async function* deliveriesFrom(port: MessagePort): AsyncGenerator<Delivery, void> {
  const pull = wrap<Pull>(port);
  const asked = Array.from({ length: AHEAD }, () => pull());
  for (let next = await asked.shift(); next && !next.done; next = await asked.shift()) {
    asked.push(pull());
    yield next.value;
  }
}
