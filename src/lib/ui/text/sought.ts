import { getContext, setContext } from 'svelte';

type Sought = () => RegExp | undefined;

const KEY = Symbol('sought');

/** Long texts inside the calling component unfold at the first match of this pattern. */
export const provideSought = (sought: Sought): Sought => setContext(KEY, sought);

export const useSought = (): Sought => getContext<Sought | undefined>(KEY) ?? (() => undefined);
