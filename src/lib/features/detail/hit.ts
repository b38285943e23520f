import { sourceOf } from '$lib/core/search/terms';
import { found } from '$lib/state/found.svelte';

const NOTHING = '(?!)';

/** What the open hit highlights: a new object on each arrival. A call opened from Run has no terms. */
export function hitPattern(): RegExp | undefined {
  const longestFirst = found.hit?.terms.toSorted((a, b) => b.length - a.length);
  return longestFirst && new RegExp(longestFirst.map(sourceOf).join('|') || NOTHING, 'gi');
}
