/** A pattern for exactly this text. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'));

export const anyOfInAnyCase = (...patterns: RegExp[]): RegExp =>
  new RegExp(anyOf(...patterns), 'i');
