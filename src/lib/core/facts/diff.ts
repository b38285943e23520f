import { structuredPatch } from 'diff';
import type { FileChange } from '../model/events';

/** Past this many changed lines, a diff costs more than it tells: the whole text is shown replaced. */
export const MOST_EDITED_LINES = 1000;

export const ended = (text: string): string => (!text || text.endsWith('\n') ? text : `${text}\n`);

const marked = (sign: string, text: string): string[] =>
  ended(text)
    .split('\n')
    .slice(0, -1)
    .map((line) => sign + line);

/** The changes to show and count. A file's first patch covers its later changes in the same call. */
export function withoutCovered(changes: FileChange[]): FileChange[] {
  const patched = new Set<string>();
  return changes.filter(({ path, patch }) =>
    patch === undefined ? !patched.has(path) : patched.add(path),
  );
}

/** One change as unified hunks. An edit quotes only a part of its file, so it has no line numbers. */
export function diffOf({
  patch,
  original = '',
  before = original,
  after = '',
}: FileChange): string {
  if (patch) return patch.trimEnd();
  const options = { context: 3, maxEditLength: MOST_EDITED_LINES };
  const hunks =
    before && after
      ? structuredPatch('', '', ended(before), ended(after), '', '', options)?.hunks
      : undefined;
  const parts = hunks?.map(({ lines }) => lines) ?? [
    [...marked('-', before), ...marked('+', after)],
  ];
  return parts
    .filter((lines) => lines.length)
    .map((lines) => `@@\n${lines.join('\n')}`)
    .join('\n');
}
