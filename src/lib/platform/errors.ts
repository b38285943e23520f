const CAUSES = new Map([
  [
    'QuotaExceededError',
    'This browser’s storage is full. Delete some sessions or free disk space, then try again.',
  ],
  [
    'SecurityError',
    'The browser denies this page access to a file or to storage. Check the site’s permissions, then reload.',
  ],
  ['NotReadableError', 'A file changed or became unreadable while it was read. Add it again.'],
]);

/** A sentence for the user that names the cause. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return CAUSES.get(error.name) ?? (error.message || error.name);
}
