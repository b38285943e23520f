import type { Measure, Split } from '$lib/core/library/chart';
import type { LibraryFilters } from '$lib/core/library/listing';
import type { Period } from '$lib/core/library/periods';
import { leave, takeLeft } from '$lib/platform/across-reload';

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

/**
 * It crosses a reload, but not in the URL, because the browser's history would keep a project's path
 * beyond Redact and Erase.
 */
export const kept = { place: { ...START, ...takeLeft<LibraryPlace>(KEY) } };

export const forgetPlace = (): void => void Object.assign(kept, { place: { ...START } });

export function storePlace(): void {
  if (JSON.stringify(kept.place) !== JSON.stringify(START)) leave(KEY, kept.place);
}
