import type { Row } from './project';

interface Move {
  to?: Row;
  /** Unfold or fold the row that has the focus. */
  open?: boolean;
}

const PAGE = 10;

/**
 * What a key does in a tree, as ARIA describes it. `line` is what Up and Down walk along: all rows
 * of an outline, or one column of a map.
 */
export function moveFor(key: string, at: Row, rows: Row[], line: Row[]): Move | undefined {
  const step = (by: number): Move => ({
    to: line[Math.max(0, Math.min(line.indexOf(at) + by, line.length - 1))],
  });
  switch (key) {
    case 'ArrowDown':
      return step(1);
    case 'ArrowUp':
      return step(-1);
    case 'PageDown':
      return step(PAGE);
    case 'PageUp':
      return step(-PAGE);
    case 'Home':
      return step(-Infinity);
    case 'End':
      return step(Infinity);
    case 'ArrowRight': {
      if (at.foldable && !at.open) return { open: true };
      const next = rows[rows.indexOf(at) + 1];
      return { to: next?.parent === at ? next : undefined };
    }
    case 'ArrowLeft':
      if (at.foldable && at.open) return { open: false };
      // An outline leaves the root out.
      return { to: at.depth > (rows[0]?.depth ?? 0) ? at.parent : undefined };
    case ' ':
      return at.foldable ? { open: !at.open } : {};
    default:
      return undefined;
  }
}
