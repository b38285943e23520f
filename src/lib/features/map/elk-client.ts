import ElkApi, { type ELK } from 'elkjs/lib/elk-api.js';
// It is given sizes alone, never text, so it need not be inlined to come under the page's policy.
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import { version } from '$app/environment';
import { solve, type Graph, type Solution } from '$lib/core/map/elk';
import { layOut, plainLine, type Solutions } from '$lib/core/map/layout';
import type { Scene } from '$lib/core/map/scene';
import type { Row } from '$lib/core/view/project';
import { leave, takeLeft } from '$lib/platform/across-reload';
import { pacer } from '$lib/platform/tasks';

/** Another build may lay the same sizes out differently. */
const KEY = `coppice.layouts.${version}`;
const MOST_PARTS_LEFT = 3000;

// The latest layouts cross a reload, so that the Map comes back without waiting for ELK to start.
const solutions: Solutions = new Map(takeLeft<[string, Solution][]>(KEY));
addEventListener('pagehide', () => {
  let parts = 0;
  const newestFirst = [...solutions].reverse();
  const latest = newestFirst.filter(
    ([, { corners }]) => (parts += corners.length) < MOST_PARTS_LEFT,
  );
  leave(KEY, latest.reverse());
});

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
  solveAll(new Map([[JSON.stringify(plainLine()), plainLine()]]));

/** The scene itself, not a promise, where it is small and ELK has seen all of its blocks before. */
export function sceneFor(rows: Row[], room: number, signal?: AbortSignal): Scene | Promise<Scene> {
  const steps = layOut(rows, room, solutions);
  const goOn = (): Scene | Promise<Scene> => {
    signal?.throwIfAborted();
    const pace = pacer();
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      const wait = step.value ? solveAll(step.value) : pace();
      if (wait) return wait.then(goOn);
    }
  };
  return goOn();
}
