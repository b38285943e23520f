/** What the details beside a result say of the file that its call read or changed. */

import { withoutLineNumbers } from '../../model/event-text';
import type { FileChange, ResultEvent } from '../../model/events';
import { asArray, asObject, asObjects, asString, asText, toText, type JsonObject } from '../json';
import type { KnownFiles } from '../known-files';

/** Claude Code turns leading tabs into spaces here, so this patch cannot rebuild a file. */
function patchOf(details: JsonObject): string | undefined {
  const range = (start: unknown, lines: unknown): string => `${toText(start)},${toText(lines)}`;
  const hunks = asObjects(details.structuredPatch).map((hunk) => {
    const header = `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`;
    return [header, ...asArray(hunk.lines).map(asText)].join('\n');
  });
  return hunks.join('\n') || undefined;
}

/** One replacement, as a call's input spells it. An empty `old_string` writes a new file. */
export function replacement(path: string, edit: JsonObject, original?: string): FileChange {
  const before = asText(edit.old_string);
  const after = asText(edit.new_string);
  if (edit.old_string === '') return { path, action: 'create', after };
  // Where text is replaced by nothing, Claude Code also removes the line break after it.
  const takesBreak = !after && !before.endsWith('\n') && original?.includes(`${before}\n`);
  const replaceAll = edit.replace_all === true || undefined;
  return { path, action: 'update', before: takesBreak ? `${before}\n` : before, after, replaceAll };
}

function changesOf(path: string, details: JsonObject, original?: string): FileChange[] {
  const { type, content, oldString, newString, replaceAll, edits } = details;
  if (type === 'update' && typeof content === 'string')
    return [{ path, action: 'update', after: content }];
  // These strings are the ones that were applied, also where the person changed the edit.
  const made =
    typeof oldString === 'string' && typeof newString === 'string'
      ? [{ old_string: oldString, new_string: newString, replace_all: replaceAll }]
      : asObjects(edits);
  return made.map((edit) => replacement(path, edit, original));
}

type FileOutcome = Pick<ResultEvent, 'changes' | 'wholeFile'>;

function wholeRead(file: JsonObject, text: string, known: KnownFiles): FileOutcome {
  const { filePath, content, startLine, numLines, totalLines, truncatedByTokenCap } = file;
  const path = asString(filePath);
  const isWhole = startLine === 1 && numLines === totalLines && !truncatedByTokenCap;
  if (!path || !isWhole || typeof content !== 'string') return {};
  known.saw(path, content);
  const isListed = withoutLineNumbers(text) === content;
  return { wholeFile: isListed ? { path, numbered: true } : { path, text: content } };
}

export function fileOutcome(details: JsonObject, text: string, known: KnownFiles): FileOutcome {
  if (details.type === 'text') return wholeRead(asObject(details.file), text, known);
  const path = asString(details.filePath);
  if (!path) return {};
  if (details.type === 'create' && typeof details.content === 'string') {
    known.saw(path, details.content);
    const isTheCalls = details.userModified !== true;
    return isTheCalls ? {} : { changes: [{ path, action: 'create', after: details.content }] };
  }
  const original = asString(details.originalFile ?? details.originalFileContents);
  const [first, ...others] = changesOf(path, details, original);
  const patch = patchOf(details);
  if (first) return { changes: known.edited([{ ...first, original, patch }, ...others]) };
  return details.type === 'update' ? { changes: [{ path, action: 'update', patch }] } : {};
}
