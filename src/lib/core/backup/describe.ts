import { plural } from '../text/format';
import type { RestoreReport } from './restore';

export function describeRestore(report: RestoreReport): string {
  const { sessions, unchanged, marks, differing, damaged, isCut } = report;
  const added = [
    sessions && plural(sessions, 'session'),
    marks && plural(marks, 'note or mark', 'notes and marks'),
  ].filter(Boolean);
  return [
    isCut && 'The backup is cut short or damaged, so its end could not be read.',
    damaged && `Left out ${plural(damaged, 'damaged session')}.`,
    added.length ? `Restored ${added.join(' and ')}.` : 'Nothing was added from the backup.',
    unchanged && `${plural(unchanged, 'session was', 'sessions were')} here already.`,
    differing && `Kept your own text on ${plural(differing, 'node')} where the backup’s differs.`,
  ]
    .filter(Boolean)
    .join(' ');
}
