import type * as Press from './press';

/** Set once it has loaded. The browser's own Print cannot wait for it. */
export const loaded: { press?: typeof Press } = {};

export const loadPress = async (): Promise<typeof Press> =>
  (loaded.press = await import('./press'));
