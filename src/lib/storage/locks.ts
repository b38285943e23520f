/** Takes a Web Lock and gives the function that frees it. The browser frees it if its holder dies. */
export function holdLock(name: string): Promise<() => void> {
  return new Promise((resolve, reject) => {
    navigator.locks.request(name, () => new Promise<void>((free) => resolve(free))).catch(reject);
  });
}
