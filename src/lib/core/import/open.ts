import type { SourceFile } from '../model/import';
import { openStores, refused, type Opened, type ReadDatabase } from './stores';
import { unpack } from './unpack/unpack';

const ARCHIVES_AT_ONCE = 16;

/** The logs in what the user picked: archives are unpacked, and then the stores among the files. */
export async function openAll(sources: SourceFile[], readDatabase: ReadDatabase): Promise<Opened> {
  const files: SourceFile[] = [];
  const remarks: Opened['remarks'] = [];
  const waiting = sources.values();
  const work = async (): Promise<void> => {
    for (const source of waiting) {
      try {
        for await (const member of unpack(source)) {
          if ('refusal' in member) remarks.push(...refused(member.path, member.refusal).remarks);
          else files.push(member);
        }
      } catch (error) {
        remarks.push(...refused(source.path, error).remarks);
      }
    }
  };
  await Promise.all(Array.from({ length: ARCHIVES_AT_ONCE }, work));
  const opened = await openStores(files, readDatabase);
  return { logs: opened.logs, remarks: [...remarks, ...opened.remarks] };
}
