import type { Measure, Split } from '$lib/core/library/chart';
import type { LibraryFilters } from '$lib/core/library/listing';
import type { Period } from '$lib/core/library/periods';

/** All that is needed to show the library again as the user left it. */
export interface LibraryPlace extends LibraryFilters {
  /** Absent until the user chooses one. */
  period?: Period;
  measure: Measure;
  split: Split;
  /** The row that the keyboard is on, and the row at the top of the view. */
  active?: string;
  top?: { key: string; offset: number };
}

const KEY = 'coppice.library';
const START: LibraryPlace = { text: '', measure: 'workedMs', split: 'project' };

function take(): LibraryPlace {
  try {
    const stored = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return { ...START, ...JSON.parse(stored ?? '{}') };
  } catch {
    return { ...START };
  }
}

/**
 * It crosses a reload in sessionStorage, and is there only while the page is away. It stays out of
 * the URL, because the browser's history would keep a project's path beyond Redact and Erase.
 */
export const kept = { place: globalThis.document ? take() : START };

export const forgetPlace = (): void => void Object.assign(kept, { place: { ...START } });

export function storePlace(): void {
  try {
    if (JSON.stringify(kept.place) !== JSON.stringify(START))
      sessionStorage.setItem(KEY, JSON.stringify(kept.place));
  } catch {
    // With storage full or forbidden, the library opens at its top.
  }
}
