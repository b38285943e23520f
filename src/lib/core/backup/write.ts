import type { ChunkSource } from '../chunks/store';
import { digest } from '../model/digest';
import { Sweeper, type Family, type Sweep } from '../privacy/sweeper';
import { BACKUP_FORMAT, BACKUP_VERSION } from './format';
import type { BackupRecord } from './schema';
import { portableSettings } from './settings';

export const addToChecksum = (sum: string, line: string): string => digest(sum + digest(line));

const lineOf = (record: object): string => `${JSON.stringify(record)}\n`;

export const headerLine = (created: Date, settings: Record<string, unknown>): string =>
  lineOf({
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    created,
    settings: portableSettings(settings),
  });

export const endLine = (blocks: number): string => lineOf({ type: 'end', blocks });

/** The backup lines of one session, a chunk at a time. The last line has a checksum of the others. */
export async function* blockOf(
  family: Family,
  source: ChunkSource,
  sweep: Sweep,
): AsyncGenerator<string> {
  const sweeper = await Sweeper.survey(family, source, sweep);
  let checksum = '';
  const linesOf = (records: BackupRecord[]): string => {
    const lines = records.map((record) => JSON.stringify(record));
    checksum = lines.reduce(addToChecksum, checksum);
    return lines.map((line) => `${line}\n`).join('');
  };
  for (const stored of family.threads) {
    const thread = {
      ...sweeper.thread(stored),
      chunks: undefined,
      derived: undefined,
      rules: undefined,
    };
    yield linesOf([{ type: 'thread', thread }]);
    for (const key of stored.chunks) {
      const events = await sweeper.events(key);
      yield linesOf(events.map(([, event]) => ({ type: 'event', event })));
    }
  }
  yield linesOf(family.marks.map((mark) => ({ type: 'mark', mark: sweeper.clean(mark) })));
  yield lineOf({ type: 'check', checksum });
}
