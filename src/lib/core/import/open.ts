import type { SourceFile } from '../model/import';
import { openStores, refused, type Databases, type Opened } from './stores';
import { unpack } from './unpack/unpack';

const ARCHIVES_AT_ONCE = 16;

/** The logs in what the user picked: archives are unpacked, and then the stores among the files. */
export async function openAll(sources: SourceFile[], databases: Databases): Promise<Opened> {
  const files: SourceFile[] = [];
  const remarks: Opened['remarks'] = [];
  const waiting = sources.values();
  const work = async (): Promise<void> => {
    for (const source of waiting) {
      try {
        for await (const member of unpack(source)) {
          if ('refusal' in member) remarks.push(...refused(member.path, member.refusal));
          else files.push(member);
        }
      } catch (error) {
        remarks.push(...refused(source.path, error));
      }
    }
  };
  await Promise.all(Array.from({ length: ARCHIVES_AT_ONCE }, work));
  const opened = await openStores(files, databases);
  return { logs: opened.logs, remarks: [...remarks, ...opened.remarks] };
}
