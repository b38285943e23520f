export interface RecapItem {
  text: string;
  /** The id of the node that shows it. */
  node: string;
  /** That node's number or range, such as "2.88" or "17–23". */
  at?: string;
  /** A pull request as "#41", or a commit's short hash. */
  ref?: string;
  /** It is folded away at first, so that the main points of all sections fit on one screen. */
  minor?: true;
}

/** The summary of a session. `trouble` and `open` say so where the log shows nothing for them. */
export interface Recap {
  asked: RecapItem[];
  /** Pull requests, commits and releases, then how many commits were pushed. */
  shipped: RecapItem[];
  /** The main outcomes that no commit or pull request tells of. */
  done: RecapItem[];
  decisions: RecapItem[];
  /** The worst first. */
  trouble: RecapItem[];
  ended: RecapItem[];
  open: RecapItem[];
}

/** In the order in which the sections are shown. */
export const RECAP_TITLES: Record<keyof Recap, string> = {
  asked: 'Asked',
  shipped: 'Shipped',
  done: 'Done',
  decisions: 'Decided',
  trouble: 'Trouble',
  ended: 'Ended',
  open: 'Still open',
};
