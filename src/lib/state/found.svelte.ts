import type { Router } from './router.svelte';

interface FoundHit {
  session: string;
  event: string;
  /** What to highlight: `findRanges(text, terms)` of core/search/terms tells where. */
  terms: string[];
}

/** Kept in memory alone, never in the URL or in storage, because people search for secrets. */
class Found {
  /** The text of the search page's field. */
  query = $state('');
  /** The hit that was opened last: a new object each time that the transcript should scroll to it. */
  hit: FoundHit | undefined = $state.raw();
}

export const found = new Found();

export function searchFor({ router }: { router: Router }, query: string): void {
  found.query = query;
  router.go({ page: 'search' });
}
