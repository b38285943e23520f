import type { Argument, Image } from '../model/events';
import { asObjects, asString, asText, toText, type JsonObject } from './json';

export function toArguments(input: JsonObject): Argument[] {
  return Object.entries(input).map(([name, value]) =>
    typeof value === 'string' ? { name, value } : { name, value: toText(value), json: true },
  );
}

/** The text of content that is a string, or blocks with a `text` field. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return asObjects(content)
    .map((block) => asText(block.text))
    .filter(Boolean)
    .join('\n');
}

export function toImage(mediaType: unknown, base64: unknown): Image {
  return {
    mediaType: asText(mediaType) || 'image',
    bytes: Math.floor(asText(base64).length * 0.75),
  };
}

/** A path that may be given as a file URL. */
export function pathOf(given: unknown): string | undefined {
  const text = asString(given);
  if (!text?.startsWith('file://')) return text;
  const path = text.slice('file://'.length);
  try {
    return decodeURIComponent(path).replace(/^\/(?=[A-Za-z]:)/, '');
  } catch {
    return path;
  }
}

/** The text of lines that count up from 1, each after its number and `mark`. Undefined if any does not. */
export function unnumbered(lines: string[], mark: string): string | undefined {
  const texts = lines.map((line, index) => {
    const number = `${index + 1}${mark}`;
    return line.startsWith(number) ? line.slice(number.length).replace(/^ /, '') : undefined;
  });
  return texts.includes(undefined) ? undefined : texts.join('\n');
}
