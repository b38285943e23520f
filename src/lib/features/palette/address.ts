import type { ResumeMode } from '$lib/core/annotations/editor';

const ADDRESS = /^(?:([a-z]+) +)?#?(\d[\d.a-z]*?)\.?(?: +([a-z]+))?$/;

/** Reads `7`, `7.2`, `7 fork` or `fork 7`. Any start of "fork" or "continue" will do. */
export function parseAddress(query: string): { number: string; mode?: ResumeMode } | undefined {
  const [, before, number, after] = ADDRESS.exec(query.toLowerCase()) ?? [];
  if (!number || (before && after)) return undefined;
  const word = before ?? after;
  if (!word) return { number };
  const mode = (['continue', 'fork'] as const).find((mode) => mode.startsWith(word));
  return mode && { number, mode };
}
