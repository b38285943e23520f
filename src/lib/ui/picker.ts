export interface PickerItem {
  title: string;
  /** Before the title, such as a node's number. */
  prefix?: string;
  /** After it, muted. */
  detail?: string;
  keys?: string;
}
