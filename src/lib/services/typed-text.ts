import type { Redactor } from '$lib/core/redact/redactor';
import { findSession, readThreads } from '$lib/storage/sessions';
import { outgoingRedactor } from './outgoing';

/** For what the user types in the sessions of these threads. It knows what was removed from them. */
export async function typedTextRedactor(threads: string[]): Promise<Redactor> {
  const redactor = await outgoingRedactor('self');
  const sessions = await Promise.all([...new Set(threads)].map(findSession));
  redactor.recall(await readThreads(sessions.flatMap((session) => session?.threads ?? [])));
  return redactor;
}
