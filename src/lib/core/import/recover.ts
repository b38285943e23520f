/**
 * Format 1 kept no memory of what it removed. A text that the user redacted by hand is known only as
 * a placeholder in stored text. When the log is read again, the text around the placeholder shows
 * which value stood there, and the redactor is taught it before anything is replaced.
 */

import { findPlaceholders, hasPlaceholder } from '../redact/placeholder';
import type { Redactor } from '../redact/redactor';
import { looksRandom } from '../redact/randomness';
import { mapText } from '../redact/walk';

/** Characters on each side of a placeholder that are enough to find its place. */
const CONTEXT = 32;
/** Fewer characters after a value, such as one space, may as well be part of it. */
const LEAST_CONTEXT = 3;
const LONGEST_VALUE = 2000;

interface Removed {
  placeholder: string;
  value: string;
}

/** Rules that guess from the words around a value give these kinds. The user's own is `word`. */
const GUESSED_KINDS = new Set(['password', 'secret', 'token', 'api-key']);
/** A range of `sed`, a version, or a path. */
const HARMLESS = /^(?:\d+,(?:\d+|\$)[pd]|v?\d+\.\d+\.\d+|(?:~|\.{0,2})(?:\/[a-z.][\w.-]*){2,}\/?)$/;

/**
 * Whether an old rule took a value that cannot be a secret, such as the `1,120p` of a `sed` command.
 * That today's rules pass a value is not enough, since they also pass some weak passwords.
 */
function wasMistake({ value, placeholder }: Removed): boolean {
  if (!GUESSED_KINDS.has(findPlaceholders(placeholder)[0]?.kind ?? '')) return false;
  // A path may hold a token.
  return HARMLESS.test(value) && !value.match(/[a-z\d]{12,}/gi)?.some((run) => looksRandom(run));
}

function textsOf(value: unknown): [name: string, text: string][] {
  const texts: [string, string][] = [];
  mapText(value, (text, name) => (texts.push([name, text]), text));
  return texts;
}

/** Where a value that starts at `start` ends, given the stored text that follows its placeholder. */
function endOfValue(fresh: string, start: number, after: string, isLast: boolean): number {
  const [own] = findPlaceholders(fresh.slice(start, start + 2 * CONTEXT));
  if (own?.index === 0 && fresh.startsWith(after.slice(0, 1), start + own.length))
    return start + own.length;
  if (isLast && fresh.endsWith(after)) return fresh.length - after.length;
  return after.length < LEAST_CONTEXT ? -1 : fresh.indexOf(after.slice(0, CONTEXT), start + 1);
}

/** What `fresh` has in place of each placeholder of `stored`, if all of them can be placed. */
function align(stored: string, fresh: string): Removed[] | undefined {
  const found = findPlaceholders(stored);
  const removed: Removed[] = [];
  let read = 0;
  let matched = 0;
  for (const [number, { index, length }] of found.entries()) {
    const whole = stored.slice(read, index);
    const before = fresh.includes(whole, matched) ? whole : whole.slice(-CONTEXT);
    const at = fresh.indexOf(before, matched);
    const next = found[number + 1]?.index;
    const start = at + before.length;
    read = index + length;
    matched = endOfValue(fresh, start, stored.slice(read, next), next === undefined);
    if (at < 0 || matched <= start || matched - start > LONGEST_VALUE) return undefined;
    const value = fresh.slice(start, matched);
    if (findPlaceholders(value)[0]?.length === value.length) continue;
    if (hasPlaceholder(value)) return undefined;
    removed.push({ placeholder: stored.slice(index, read), value });
  }
  return removed;
}

/** A text that starts or ends with a placeholder would fit almost any other. */
const isFramed = (text: string): boolean => !text.startsWith('[REDACTED') && !text.endsWith(']');

/**
 * Teaches the redactor the values that `fresh` shows where `stored` has placeholders, except an old
 * rule's plain mistakes. False if some
 * could not be placed or taught: then `fresh` may hold one, and must not replace `stored`.
 */
export function recoverRemoved(stored: unknown, fresh: unknown, redactor: Redactor): boolean {
  const candidates = textsOf(fresh);
  const counts = new Map<string, number>();
  let isWhole = true;
  for (const [name, text] of textsOf(stored)) {
    const position = counts.get(name) ?? 0;
    counts.set(name, position + 1);
    if (!hasPlaceholder(text)) continue;
    const sameField = candidates.filter(([other]) => other === name)[position]?.[1];
    let removed = sameField === undefined ? undefined : align(text, sameField);
    // A newer reader may have moved the text to another field.
    for (const [, other] of isFramed(text) ? candidates : []) removed ??= align(text, other);
    for (const { value, placeholder } of removed?.filter((each) => !wasMistake(each)) ?? []) {
      redactor.teach(value, placeholder);
      // The redactor does not search for a value as ordinary as `admin`, so it would stay in `fresh`.
      isWhole &&= redactor.scrub(value) !== value;
    }
    isWhole &&= removed !== undefined;
  }
  return isWhole;
}
