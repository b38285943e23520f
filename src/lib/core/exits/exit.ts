import type { Outgoing } from '../outgoing/outgoing';
import type { OutgoingRow } from '../outgoing/rows';
import type { Audience, Selection } from '../outgoing/selection';

/** A way in which text of one session leaves the app. */
export interface Exit<For extends Audience, Request, Result> {
  audience: For;
  /** What of the session a request is about. Without it, all that is not private. */
  select?(request: Request): Selection;
  make(out: Outgoing<For>, request: Request): Result | Promise<Result>;
}

/** A way in which the list of sessions leaves. */
export interface LibraryExit<For extends Audience, Request, Result> {
  audience: For;
  make(rows: OutgoingRow<For>[], request: Request): Result;
}

export const exit = <For extends Audience, Result, Request = object>(
  audience: For,
  make: (out: Outgoing<For>, request: Request) => Result | Promise<Result>,
  select?: (request: Request) => Selection,
): Exit<For, Request, Result> => ({ audience, make, select });

export const libraryExit = <For extends Audience, Request, Result>(
  audience: For,
  make: (rows: OutgoingRow<For>[], request: Request) => Result,
): LibraryExit<For, Request, Result> => ({ audience, make });
