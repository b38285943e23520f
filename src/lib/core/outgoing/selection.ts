import type { Level } from '../model/field';
import type { Word } from '../redact/words';

/** The user's own `agent` may see personal data, unless the user masks it everywhere. */
export type Audience = 'agent' | 'others';

export type Part =
  | { kind: 'whole' }
  /** These nodes with all that hangs from them. */
  | { kind: 'branch'; nodes: string[] }
  /** These nodes with their steps, but without the side branches that leave them. */
  | { kind: 'selection'; nodes: string[] };

/** What of a session may leave. By default that is all of it but what is private. */
export interface Selection {
  part?: Part;
  /** With a level, no label is made from tool output, since labels leave at every level. */
  level?: Level;
  thinking?: boolean;
  /** Lets out the user's private notes, and what was hidden from the model. */
  notes?: boolean;
  /** Texts that the user took out while reviewing. */
  removed?: Word[];
}

export const DEFAULT_SHARE: Required<Selection> = {
  part: { kind: 'whole' },
  level: 'conversation',
  thinking: false,
  notes: false,
  removed: [],
};
