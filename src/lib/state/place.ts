import type { Filters } from '$lib/core/view/filter';
import type { SessionRoute } from './url';

/** Where the reader stands: `offset` pixels into a row of one line of the conversation. */
export interface ReadingPlace {
  line: string;
  row: string;
  offset: number;
  /** The node that the user last went to. The reader shows a step's calls unfolded. */
  target?: string;
}

export type SavedFolds = [id: string, open: boolean][];

/** How far a view was scrolled, and which node was selected then. */
export interface ViewScroll {
  top: number;
  left?: number;
  zoom?: number;
  selected?: string;
}

/** All that is needed to show a session again exactly as the user left it. */
export interface Place {
  route: SessionRoute;
  filters: Filters;
  folds: SavedFolds;
  scrolls: Record<string, ViewScroll>;
  reading?: ReadingPlace;
  readerFolds: [key: string, open: boolean][];
}

const KEY = 'coppice.places';

/**
 * Places cross a reload in sessionStorage, so each window has its own. They are there only while
 * the page is away: this reads them and removes them.
 */
export function takePlaces(): Map<string, Place> {
  try {
    const stored = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return new Map(JSON.parse(stored ?? '[]'));
  } catch {
    return new Map();
  }
}

export function storePlaces(places: Map<string, Place>): void {
  try {
    if (places.size) sessionStorage.setItem(KEY, JSON.stringify([...places]));
    else sessionStorage.removeItem(KEY);
  } catch {
    // With storage full or forbidden, the URL still holds the view and the node.
  }
}
