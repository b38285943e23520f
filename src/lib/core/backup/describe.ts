import { plural } from '../text/format';
import type { RestoreReport } from './restore';

const MOST_NAMED = 5;

export function describeRestore(report: RestoreReport): string {
  const { sessions, unchanged, marks, keptBoth, damaged, isCut } = report;
  const added = [
    sessions && plural(sessions, 'session'),
    marks && plural(marks, 'note or mark', 'notes and marks'),
  ].filter(Boolean);
  const named = keptBoth.slice(0, MOST_NAMED).join(', ');
  const more = keptBoth.length > MOST_NAMED ? ` and ${keptBoth.length - MOST_NAMED} more` : '';
  return [
    isCut && 'The backup is cut short or damaged, so its end could not be read.',
    damaged && `Left out ${plural(damaged, 'damaged session')}.`,
    added.length ? `Restored ${added.join(' and ')}.` : 'Nothing was added from the backup.',
    unchanged && `${plural(unchanged, 'session was', 'sessions were')} here already.`,
    named &&
      `Kept both your text and the backup’s on ${named}${more}. Search for “a backup” to find them.`,
  ]
    .filter(Boolean)
    .join(' ');
}
