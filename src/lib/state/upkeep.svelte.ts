import { describeError } from '$lib/platform/errors';
import type { withUpkeep } from '$lib/platform/upkeep-client';

type Services = Parameters<Parameters<typeof withUpkeep>[1]>[0];
export type UpkeepTask<Result> = (
  services: Services,
  onProgress: (value: number) => void,
) => Promise<Result>;

/** Runs a task on the upkeep worker, whose code is loaded only now because it is large. */
export async function runUpkeep<Result>(
  signal: AbortSignal,
  onProgress: (value: number) => void,
  task: UpkeepTask<Result>,
): Promise<Result> {
  const [client, { proxy }] = await Promise.all([
    import('$lib/platform/upkeep-client'),
    import('comlink'),
  ]);
  let isRunning = true;
  // Progress has a channel of its own, so it may arrive after the result.
  const report = proxy((value: number) => void (isRunning && onProgress(value)));
  try {
    return await client.withUpkeep(signal, (services) => task(services, report));
  } finally {
    isRunning = false;
  }
}

/**
 * A task over the whole library that a dialog runs. It stops when the next starts or the dialog
 * closes.
 */
export class Pass {
  /** From 0 to 1 while it runs. */
  share: number | undefined = $state();
  problem: string | undefined = $state();
  #running: AbortController | undefined;

  constructor() {
    $effect(() => () => this.stop());
  }

  /** Gives nothing if the pass was stopped or failed. */
  async run<Result>(task: UpkeepTask<Result>): Promise<Result | undefined> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    this.share = 0;
    try {
      return await runUpkeep(signal, (share) => (this.share = share), task);
    } catch (error) {
      if (!signal.aborted) this.problem = describeError(error);
      return undefined;
    } finally {
      if (!signal.aborted) this.share = undefined;
    }
  }

  stop(): void {
    this.#running?.abort();
    this.share = this.problem = undefined;
  }
}
