/** Runs tasks one after another. A failure goes to its own caller alone. */
export function queue(): <Result>(task: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => (last = last.then(task, task)) as ReturnType<typeof task>;
}

/** Calls made while `task` runs share one more run, so each caller sees data as new as its call. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  const enqueue = queue();
  let waiting: Promise<void> | undefined;
  return () =>
    (waiting ??= enqueue(() => {
      waiting = undefined;
      return task();
    }));
}
