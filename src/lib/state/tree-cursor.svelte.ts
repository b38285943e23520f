import type { HTMLAttributes } from 'svelte/elements';
import { tintOf } from '$lib/core/view/look';
import { moveFor } from '$lib/core/view/navigate';
import type { Row } from '$lib/core/view/project';
import { pathTo } from '$lib/core/view/shape';
import type { OpenSession } from './session.svelte';

interface TreeView {
  rows: () => Row[];
  /** The rows that Up and Down walk along from this one. */
  line: (at: Row, rows: Row[]) => Row[];
  show: (row: Row) => void;
  beforeFold?: (row: Row) => void;
}

const elementId = ({ node }: Row): string => `node-${node.id}`;

/** The keys, clicks and ARIA of a virtual tree. The focus stays on the tree, which names its active row. */
export class TreeCursor {
  // Assigned in the constructor; the derived field reads them only later.
  readonly #session!: OpenSession;
  readonly #view!: TreeView;
  #wasOpen = false;

  /** The selected row, or the nearest above it that is drawn. */
  readonly active: Row | undefined = $derived.by(() => {
    const rows = this.#view.rows();
    const { selected, selectedPath, byId } = this.#session;
    const path = selectedPath.size
      ? selectedPath
      : new Set(pathTo(byId, selected?.id).map(({ id }) => id));
    return (selected && rows.findLast(({ node }) => path.has(node.id))) ?? rows[0];
  });

  constructor(session: OpenSession, view: TreeView) {
    this.#session = session;
    this.#view = view;
  }

  get tree(): HTMLAttributes<HTMLElement> {
    return {
      role: 'tree',
      tabindex: 0,
      'aria-activedescendant': this.active && elementId(this.active),
      onkeydown: (event) => this.#press(event),
    };
  }

  /** A part of the item with `data-fold` folds it. */
  item(row: Row, level: number): HTMLAttributes<HTMLElement> {
    return {
      id: elementId(row),
      role: 'treeitem',
      'aria-level': level,
      'aria-posinset': row.position,
      'aria-setsize': row.siblings,
      'aria-expanded': row.foldable ? row.open : undefined,
      'aria-selected': row.node.id === this.#session.selected?.id,
      'data-testid': 'node',
      'data-number': row.node.number,
      'data-kind': row.node.kind,
      'data-tint': tintOf(row.node),
      onclick: (event) => this.#click(event, row),
    };
  }

  #fold(row: Row, open: boolean): void {
    if (!row.foldable || row.open === open) return;
    this.#view.beforeFold?.(row);
    this.#session.toggle(row.node.id, open);
  }

  #click({ target, detail }: MouseEvent, row: Row): void {
    if (target instanceof Element && target.closest('[data-fold]'))
      return this.#fold(row, !row.open);
    if (detail === 2) return this.#fold(row, !this.#wasOpen);
    this.#wasOpen = row.open;
    this.#session.select(row.node.id);
    // A chapter is nothing but its turns.
    if (row.node.kind === 'chapter') this.#fold(row, true);
  }

  #press(event: KeyboardEvent): void {
    const at = this.active;
    if (!at || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') return this.#session.select(at.node.id);
    const rows = this.#view.rows();
    const move = moveFor(event.key, at, rows, this.#view.line(at, rows));
    if (!move) return;
    event.preventDefault();
    if (move.open !== undefined) this.#fold(at, move.open);
    const to = move.to ?? at;
    if (to.node.id !== this.#session.selected?.id)
      this.#session.select(to.node.id, { replace: true });
    if (move.open === undefined) this.#view.show(to);
  }
}
