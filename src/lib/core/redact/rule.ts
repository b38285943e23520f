export interface Span {
  start: number;
  end: number;
}

export interface Finding extends Span {
  kind: string;
  /** The secret itself, where the text spells it with escapes or across lines. */
  value?: string;
  /**
   * Parts that are secret by themselves too, such as a key's lines or the password inside Basic
   * auth.
   */
  parts?: string[];
}

export interface Rule {
  /**
   * The rule runs only where one of these texts stands. Case is ignored, and `0` stands for any
   * digit.
   */
  triggers: string[];
  /**
   * Looks around one trigger. Returns how far it has read: triggers that end at or before that
   * position are not reported to it, which is what keeps the search linear.
   */
  find(text: string, trigger: Span, found: Finding[]): number;
}

/** Takes the place of each character of a placeholder while rules read the text. */
export const HIDDEN = '\x01';

/** Rules look at no more than this many characters of a value to decide whether it is a secret. */
export const JUDGED_LENGTH = 400;

/** What viewers put before a line: a line number, grep's file name, a diff sign, a quote mark. */
export const GUTTER = String.raw`(?:[ \t]{0,12}\d{1,7}[→\t:|│-]|[\w./-]{1,120}[:-]\d{1,7}[:-])?[+>#-]?`;

export const list = (words: string): string[] => words.trim().split(/\s+/);

/** A pattern for any of the space-separated words. */
export const anyOf = (words: string): string => `(?:${list(words).join('|')})`;

/** Runs a sticky pattern at `index`, or a global one from there on. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where a sticky pattern's match at `index` ends, or -1. */
export function endOf(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function lineEnd(text: string, index: number): number {
  const end = text.indexOf('\n', index);
  return end < 0 ? text.length : end;
}

/** The part of the line before `index`, at most `limit` characters of it. */
export function lineBefore(text: string, index: number, limit: number): string {
  const before = text.slice(Math.max(0, index - limit), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isUpper = (code: number): boolean => code >= 65 && code <= 90;
export const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isLetter = (code: number): boolean => isLower(code | 32);
export const isAlphanumeric = (code: number): boolean => isLetter(code) || isDigit(code);
