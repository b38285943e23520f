import type { Level } from '../model/field';

export type Scope =
  | { kind: 'whole' }
  /** These nodes with all that hangs from them. */
  | { kind: 'branch'; nodes: string[] }
  /** These nodes with their steps, but without the side branches that leave them. */
  | { kind: 'selection'; nodes: string[] };

export interface ShareRequest {
  scope: Scope;
  level: Level;
  thinking: boolean;
  /** The user's private notes, and what they hid from the model. */
  notes: boolean;
  /** Texts that the user took out while reviewing. */
  removed: string[];
}

export const DEFAULT_SHARE: ShareRequest = {
  scope: { kind: 'whole' },
  level: 'conversation',
  thinking: false,
  notes: false,
  removed: [],
};
