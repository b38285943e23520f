import { LAST_DATE } from '../model/field';

/** Any field of a log can have any type, so readers reach values only through these. */
export type JsonObject = Record<string, unknown>;

const NOTHING: JsonObject = Object.freeze({});

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : NOTHING);

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asObjects = (value: unknown): JsonObject[] => asArray(value).filter(isObject);

/** A string with something in it. */
export const asString = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

export const asText = (value: unknown): string => (typeof value === 'string' ? value : '');

const DIGITS = /^-?\d+(?:\.\d+)?$/;

/** A number, also where a proxy or converter wrote it as `"120"`. It is small enough for sums to stay finite. */
export function asNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && DIGITS.test(value) ? Number(value) : value;
  return typeof number === 'number' && Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? number
    : undefined;
}

/** Epoch milliseconds, from those or an ISO date. */
export function asTime(value: unknown): number | undefined {
  const time = asNumber(typeof value === 'string' ? Date.parse(value) : value);
  return time !== undefined && Math.abs(time) <= LAST_DATE ? time : undefined;
}

/** Undefined where the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Any value as text. Parsing has no depth limit, but writing has the stack's. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  try {
    return JSON.stringify(value) ?? '';
  } catch {
    return '"[left out: nested too deeply]"';
  }
}
