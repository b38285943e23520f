/** Lets the page take input and paint before the caller goes on. A timer would add 4 ms each time. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });

const LONGEST_TASK_MS = 12;

/**
 * For a long loop on the page. Await the result on each pass: it gives a promise once the loop has
 * had its share of a frame, and nothing before.
 */
export function pacer(): () => Promise<void> | undefined {
  let began = performance.now();
  return () =>
    performance.now() - began < LONGEST_TASK_MS
      ? undefined
      : nextTask().then(() => void (began = performance.now()));
}
