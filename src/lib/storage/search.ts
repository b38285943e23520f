import type { ReadParts } from '$lib/core/search/target';
import { asOneText } from '$lib/core/redact/redactor';
import { database } from './database';

/** One transaction for all, which is much quicker than one each. */
export const readParts: ReadParts = async (keys, part) => {
  if (!keys.length) return [];
  const { store } = (await database()).transaction(part);
  const parts = await Promise.all(keys.map((key) => store.get(key)));
  return parts.map((items) => asOneText(items ?? []));
};
