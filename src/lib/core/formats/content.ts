import type { Argument, Image } from '../model/events';
import { asObjects, asText, toText, type JsonObject } from './json';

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
