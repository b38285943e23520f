import { sourceOf } from '$lib/core/search/terms';
import { found } from '$lib/state/found.svelte';
import type { OpenSession } from '$lib/state/session.svelte';

const NOTHING = '(?!)';

const openedAt = new WeakMap<object, string | undefined>();

/** The open hit, while its own node is selected. The turn around it starts at its top as usual. */
export function hitIn({ selected }: OpenSession): typeof found.hit {
  const { hit } = found;
  if (!hit) return undefined;
  if (!openedAt.has(hit)) openedAt.set(hit, selected?.id);
  return openedAt.get(hit) === selected?.id ? hit : undefined;
}

/** What the open hit highlights: a new object on each arrival. A call opened from Run has no terms. */
export function hitPattern(): RegExp | undefined {
  const longestFirst = found.hit?.terms.toSorted((a, b) => b.length - a.length);
  return longestFirst && new RegExp(longestFirst.map(sourceOf).join('|') || NOTHING, 'gi');
}
