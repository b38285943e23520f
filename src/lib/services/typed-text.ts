import { Redactor } from '$lib/core/redact/redactor';
import { findSession, readThreads } from '$lib/storage/sessions';
import { readRules } from './privacy-rules';

/** For what the user types in the sessions of these threads. It knows what was removed from them. */
export async function typedTextRedactor(threads: string[]): Promise<Redactor> {
  const redactor = new Redactor(await readRules());
  const sessions = await Promise.all([...new Set(threads)].map(findSession));
  redactor.recall(await readThreads(sessions.flatMap((session) => session?.threads ?? [])));
  return redactor;
}
