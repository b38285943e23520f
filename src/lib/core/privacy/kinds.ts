const NAMES = new Map([
  ['word', 'Text that you chose'],
  ['email', 'Email address'],
  ['phone', 'Phone number'],
  ['ssn', 'Social Security number'],
  ['rrn', 'Resident registration number'],
  ['ip', 'IP address'],
  ['user', 'Account name'],
]);

/** All other kinds are secrets. */
export const isPersonal = (kind: string): boolean => NAMES.has(kind);

export const nameOfKind = (kind: string): string =>
  NAMES.get(kind) ??
  kind
    .replaceAll('-', ' ')
    .replace(/\b(api|aws|gcp|jwt|ssh|url)\b/g, (short) => short.toUpperCase())
    .replace(/\bgit(hub|lab)\b/, (name) => (name === 'github' ? 'GitHub' : 'GitLab'))
    .replace(/^./, (first) => first.toUpperCase());
