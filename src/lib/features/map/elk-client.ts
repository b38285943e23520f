import ElkApi, { type ELK } from 'elkjs/lib/elk-api.js';
// It is given sizes alone, never text, so it need not be inlined to come under the page's policy.
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import { layOutWithElk } from '$lib/core/map/elk';
import type { Point, Size } from '$lib/core/map/tree';

const PATIENCE_MS = 10_000;

let elk: ELK | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function layOut(sizes: Size[]): Promise<Point[] | undefined> {
  elk ??= new ElkApi({ workerFactory: () => new ElkWorker(), algorithms: ['layered'] });
  let timer: number | undefined;
  const late = new Promise<undefined>(
    (resolve) => (timer = window.setTimeout(resolve, PATIENCE_MS)),
  );
  const points = await Promise.race([layOutWithElk(elk, sizes), late]).catch(() => undefined);
  clearTimeout(timer);
  if (!points) {
    elk.terminateWorker();
    elk = undefined;
  }
  return points;
}

/** One layout at a time. Nothing if ELK fails or is slow, or if it is no longer wanted at its turn. */
export function askElk(sizes: Size[], signal: AbortSignal): Promise<Point[] | undefined> {
  const answer = queue.then(() => (signal.aborted ? undefined : layOut(sizes)));
  queue = answer;
  return answer;
}
