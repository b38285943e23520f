/**
 * What a session or a node used of its models. It holds tokens and not dollars, so that a new price
 * takes effect without a new import.
 */

export const TOKEN_KINDS = [
  'input',
  'output',
  'cacheRead',
  'cacheWrite',
  'cacheWriteHour',
] as const;

/** `input` is what no cache held or took. `output` includes reasoning. */
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** The sum of the model calls that share an hour, a model and a price tier. */
export interface Spend extends Record<TokenKind, number> {
  /** The start of the hour. */
  time?: number;
  model?: string;
  /** The largest context among the calls, which selects the tier. */
  context: number;
  /**
   * Where the cost comes from, if not from a price: `calls` is `loggedUsd`, and `total` is a part of
   * the bill's own `loggedUsd`.
   */
  logged?: 'calls' | 'total';
  loggedUsd?: number;
  /** Its input is not split by kind, so no price applies. Format 1 stored no split. */
  unsplit?: true;
}

export interface Bill {
  spends: Spend[];
  /** The total that the agent wrote for the whole session. */
  loggedUsd?: number;
  /** Some model calls are not in `spends`: a subagent's log is missing, or the log counts no tokens. */
  lacks?: 'subagents' | 'tokens';
}
