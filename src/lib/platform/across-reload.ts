/**
 * State that crosses a reload in sessionStorage, so each window has its own. It is there only while
 * the page is away: `takeLeft` reads it and removes it. Where storage is full or forbidden, the page
 * simply starts without it.
 */

export function takeLeft<Value>(key: string): Value | undefined {
  try {
    const stored = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return stored === null ? undefined : JSON.parse(stored);
  } catch {
    return undefined;
  }
}

/** Leaving `undefined` removes what was left before. */
export function leave(key: string, value: unknown): void {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
