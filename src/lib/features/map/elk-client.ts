import ElkApi, { type ELK } from 'elkjs/lib/elk-api.js';
// It is given sizes alone, never text, so it need not be inlined to come under the page's policy.
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import { solve, type Graph } from '$lib/core/map/elk';
import { layOut, type Solutions } from '$lib/core/map/layout';
import type { Scene } from '$lib/core/map/scene';
import type { Row } from '$lib/core/view/project';

const solutions: Solutions = new Map();
let running: { elk: ELK; failure: Promise<never> } | undefined;

function start(): NonNullable<typeof running> {
  const worker = new ElkWorker();
  // ELK itself would wait for ever on a worker that did not load.
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => {
      running = undefined;
      reject(new Error('The Map could not be laid out. Reload the page, or use the Outline.'));
    }),
  );
  return { elk: new ElkApi({ workerFactory: () => worker, algorithms: ['layered'] }), failure };
}

async function solveAll(graphs: Map<string, Graph>): Promise<void> {
  const { elk, failure } = (running ??= start());
  const asked = [...graphs].map(async ([key, graph]) =>
    solutions.set(key, await solve(elk, graph)),
  );
  await Promise.race([Promise.all(asked), failure]);
}

/** ELK's first layout takes far longer than the next, so it is spent before a session opens. */
export const warmUp = (): Promise<void> =>
  solveAll(new Map([['', { kind: 'line', bands: [[[1, 1, 0]], [[1, 1, 0]]] }]]));

/** The scene itself, not a promise, where ELK has seen all of its blocks before. */
export function sceneFor(rows: Row[], room: number, signal?: AbortSignal): Scene | Promise<Scene> {
  const steps = layOut(rows, room, solutions);
  let step = steps.next();
  if (step.done) return step.value;
  return (async () => {
    for (; !step.done; step = steps.next()) {
      await solveAll(step.value);
      signal?.throwIfAborted();
    }
    return step.value;
  })();
}
