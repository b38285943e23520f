import * as v from 'valibot';
import { parseJson } from '../formats/json';
import { readContent } from '../import/bytes';
import { Refusal } from '../formats/refusal';
import { LineSplitter } from '../import/lines';
import type { ImportStore } from '../chunks/store';
import type { Block, Restored } from './block';
import { BACKUP_FORMAT, BACKUP_VERSION } from './format';
import { RecordSchema } from './schema';
import { portableSettings } from './settings';
import { addToChecksum } from './write';

export interface RestoreReport extends Restored {
  /** Sessions that were left out because their records are not as they were written. */
  damaged: number;
  /** The file's end is missing or cannot be read. */
  isCut: boolean;
}

export interface Restoring<Store extends ImportStore> {
  /** Gets the backup's settings before any session, and gives what starts each session's import. */
  adopt(settings: Record<string, unknown>): Promise<() => Block<Store>>;
  commit(blocks: Block<Store>[]): Promise<unknown>;
  /** Drops what a block wrote and did not commit. */
  abandon(block: Block<Store>): Promise<void>;
  onProgress?(bytesRead: number): void;
}

/** Characters of a backup whose sessions share a transaction. */
const BATCH_SIZE = 4e6;

const Header = v.object({
  format: v.literal(BACKUP_FORMAT),
  version: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  settings: v.optional(v.unknown()),
});
const Check = v.object({ type: v.literal('check'), checksum: v.string() });
const End = v.object({ type: v.literal('end'), blocks: v.number() });

/** Ends early where the file cannot be unpacked any further. */
async function* linesOf(
  file: Blob,
  onProgress?: (bytesRead: number) => void,
): AsyncGenerator<string, void> {
  const lines: string[] = [];
  const splitter = new LineSplitter((line) => lines.push(line));
  try {
    for await (const { bytes, position } of readContent(file)) {
      splitter.push(bytes);
      yield* lines.splice(0);
      onProgress?.(position);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  yield splitter.unfinished();
}

function settingsOf(line: string): Record<string, unknown> {
  const header = v.safeParse(Header, parseJson(line));
  if (!header.success)
    throw new Error('This backup is damaged at its start. Nothing was restored.');
  const { version, settings } = header.output;
  if (version > BACKUP_VERSION) {
    throw new Error(
      `This backup was made by a newer Coppice (format ${version}; this one reads up to ${BACKUP_VERSION}). Update Coppice and open it again.`,
    );
  }
  return portableSettings(settings);
}

/** Merges a backup into the library, session by session. A damaged one is skipped. */
export async function restore<Store extends ImportStore>(
  file: Blob,
  restoring: Restoring<Store>,
): Promise<RestoreReport> {
  const lines = linesOf(file, restoring.onProgress);
  const newBlock = await restoring.adopt(settingsOf((await lines.next()).value ?? ''));
  const report: RestoreReport = {
    sessions: 0,
    unchanged: 0,
    marks: 0,
    keptBoth: [],
    damaged: 0,
    isCut: true,
  };
  const start = (): { block: Block<Store>; checksum: string; isSound: boolean } => ({
    block: newBlock(),
    checksum: '',
    isSound: true,
  });
  let open = start();
  let whole = 0;
  const waiting: Block<Store>[] = [];
  let waitingSize = 0;
  const commit = async (): Promise<void> => {
    await restoring.commit(waiting);
    waitingSize = 0;
    for (const { keptBoth, ...counts } of waiting
      .splice(0)
      .flatMap((block) => block.restored ?? [])) {
      for (const name of Object.keys(counts) as (keyof typeof counts)[])
        report[name] += counts[name];
      for (const name of keptBoth) report.keptBoth.push(name);
    }
  };
  try {
    for await (const text of lines) {
      const line = text.trim();
      if (!line) continue;
      const value = parseJson(line);
      const record = v.safeParse(RecordSchema, value, { abortEarly: true });
      if (record.success) {
        open.checksum = addToChecksum(open.checksum, line);
        waitingSize += line.length;
        open.isSound &&= await open.block.add(record.output, line.length);
      } else if (v.is(Check, value)) {
        if (open.isSound && open.checksum === value.checksum) {
          await open.block.prepare();
          waiting.push(open.block);
          if (waitingSize > BATCH_SIZE) await commit();
          whole++;
        } else {
          await restoring.abandon(open.block);
          report.damaged++;
        }
        open = start();
      } else if (v.is(End, value)) {
        report.damaged = Math.max(report.damaged, value.blocks - whole);
        report.isCut = false;
        break;
      } else open.isSound = false;
    }
    await commit();
    return report;
  } finally {
    for (const block of [...waiting, open.block]) await restoring.abandon(block);
  }
}
