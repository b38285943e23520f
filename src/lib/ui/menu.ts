export interface MenuItem {
  label: string;
  /** A second, muted line. */
  hint?: string;
  keys?: string;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  /** Draw a line above it. */
  divided?: boolean;
  testid?: string;
  run: () => unknown;
}
