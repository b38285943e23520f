import type { Exit, LibraryExit } from '$lib/core/exits/exit';
import { EXITS, LIBRARY_EXITS } from '$lib/core/exits/registry';
import type { Audience, Part } from '$lib/core/outgoing/selection';
import { outgoingLibrary, outgoingSession } from './outgoing';

type Made = { make(source: never, request: never): unknown };
type RequestOf<Each extends Made> = Parameters<Each['make']>[1];
type ResultOf<Each extends Made> = Promise<Awaited<ReturnType<Each['make']>>>;

/** Each exit as a call that takes a session's id. Any request may name a part to keep to. */
export const exits = Object.fromEntries(
  Object.entries<unknown>(EXITS).map(([name, entry]) => {
    const exit = entry as Exit<Audience, object, unknown>;
    const call = async (id: string, request: { part?: Part }): Promise<unknown> => {
      const selection = exit.select?.(request);
      const part = request.part ?? selection?.part;
      return exit.make(await outgoingSession(id, exit.audience, { ...selection, part }), request);
    };
    return [name, call];
  }),
) as unknown as {
  [Name in keyof typeof EXITS]: (
    id: string,
    request: RequestOf<(typeof EXITS)[Name]> & { part?: Part },
  ) => ResultOf<(typeof EXITS)[Name]>;
};

/** Any request may name the sessions to keep to. */
export const libraryExits = Object.fromEntries(
  Object.entries<unknown>(LIBRARY_EXITS).map(([name, entry]) => {
    const exit = entry as LibraryExit<Audience, object, unknown>;
    const call = async (request: { ids?: string[] }): Promise<unknown> =>
      exit.make(await outgoingLibrary(exit.audience, request.ids), request);
    return [name, call];
  }),
) as unknown as {
  [Name in keyof typeof LIBRARY_EXITS]: (
    request: RequestOf<(typeof LIBRARY_EXITS)[Name]> & { ids?: string[] },
  ) => ResultOf<(typeof LIBRARY_EXITS)[Name]>;
};
