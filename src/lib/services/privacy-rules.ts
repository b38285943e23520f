import type { Rules } from '$lib/core/outgoing/masker';
import { readSetting } from '$lib/storage/settings';

/** The user's privacy settings as they stand now, in any tab. */
export async function readRules(): Promise<Rules> {
  const [words, maskPersonal] = await Promise.all([
    readSetting<Rules['words']>('words'),
    readSetting<boolean>('maskPersonal'),
  ]);
  return { words, maskPersonal };
}
