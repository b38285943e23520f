/** VS Code's own ways of writing paths and text as JSON. */

import { pathOf } from '../content';
import { asArray, asObject, asObjects, asString, asText, type JsonObject } from '../json';

/** Of a URI, or of a location that holds one. */
export function pathOfUri(value: unknown): string | undefined {
  const { fsPath, path, scheme } = asObject(asObject(value).uri ?? value);
  // `fsPath` spells a remote machine's path in this machine's way.
  return (
    (scheme === 'file' ? asString(fsPath) : undefined) ??
    asString(path)?.replace(/^\/(?=[A-Za-z]:)/, '')
  );
}

/** A message that is a string or Markdown, in which a file is a link without words. */
export const messageText = (message: unknown): string =>
  (asString(message) ?? asText(asObject(message).value)).replace(
    /\[\]\((file:[^)#]*)[^)]*\)/g,
    (_, url) => pathOf(url) ?? '',
  );

/** A tool's output: strings, or trees of prompt elements whose leaves hold the text. */
export function outputOf({ content }: JsonObject): string {
  const pieces: string[] = [];
  const pending = asObjects(content)
    .map(({ value }) => (typeof value === 'string' ? { text: value } : asObject(value).node))
    .reverse();
  while (pending.length) {
    const { text, children, lineBreakBefore } = asObject(pending.pop());
    if (lineBreakBefore && pieces.at(-1)?.endsWith('\n') === false) pieces.push('\n');
    if (asString(text)) pieces.push(asText(text));
    for (const child of asArray(children).toReversed()) pending.push(child);
  }
  return pieces.join('');
}
