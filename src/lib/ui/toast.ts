export interface Toast {
  message: string;
  /** Errors stay until they are dismissed. */
  error?: boolean;
  action?: { label: string; run: () => unknown };
}
