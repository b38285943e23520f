import type { Filters } from '$lib/core/view/filter';
import { leave, takeLeft } from '$lib/platform/across-reload';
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
  choices?: [key: string, value: string][];
}

const KEY = 'coppice.places';

export const takePlaces = (): Map<string, Place> => new Map(takeLeft<[string, Place][]>(KEY));

export const storePlaces = (places: Map<string, Place>): void =>
  leave(KEY, places.size ? [...places] : undefined);
