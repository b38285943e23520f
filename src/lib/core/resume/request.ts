export type BriefSize = 'short' | 'standard' | 'long';
export type BriefLanguage = 'en' | 'ko';

/** The most tokens that a brief of each size takes. */
export const BRIEF_BUDGETS: Record<BriefSize, number> = { short: 500, standard: 3000, long: 8000 };

/** An answer to try at a decision. */
export interface Exploration {
  /** The option's label, or what the user typed under Other. */
  answer: string;
  /** The option node's id. None for Other. */
  option?: string;
  /** Which of the decision's questions Other answers, from 0. */
  question?: number;
  planOnly: boolean;
}

export interface UserTopic {
  label: string;
  text?: string;
}

export interface BriefRequest {
  /** A node of the session. For one that the user added: the nearest such node above it. */
  node: string;
  mode: 'continue' | 'fork';
  size: BriefSize;
  language: BriefLanguage | 'auto';
  /** Never shortened: the rest makes room for it. */
  goal?: string;
  /** The brief as the user edited it. A session file then ends with it. */
  edited?: string;
  /** For a fork: also tell what the original session did from here. */
  triedNext?: boolean;
  /** `node` is then the decision or one of its options. */
  explore?: Exploration;
  /** The nodes that the user added below `node`, down to the one asked for. */
  added?: UserTopic[];
  /** The user's own labels and texts for topics of a ready-made tree. */
  edits?: ({ node: string } & Partial<UserTopic>)[];
}

export interface Brief {
  markdown: string;
  /** An estimate that errs high. */
  tokens: number;
  budget: number;
  language: BriefLanguage;
  /** Something was shortened or dropped to fit, so a larger size holds more. */
  shortened: boolean;
}
