import { sessionFolder } from '$lib/core/history/names';
import { findHomes } from '$lib/core/library/projects';
import { digest } from '$lib/core/model/digest';
import { groupBy } from '$lib/core/model/groups';
import { marksToLeave } from '$lib/core/outgoing/marks';
import { listMarks } from '$lib/storage/marks';
import { listSessions } from '$lib/storage/sessions';
import { readRules } from '../privacy-rules';

export interface Scope {
  /** The digest of one project's key. Without it, the whole library. */
  project?: string;
  /** The app's build. A newer one writes every file again, since its summaries may differ. */
  build: string;
}

export interface Listed {
  id: string;
  folder: string;
  /** It changes with anything that could change the session's files. */
  stamp: string;
}

/** The sessions that belong in a history, the newest first. */
export async function listHistory({ project, build }: Scope): Promise<Listed[]> {
  const [rows, marks, rules] = await Promise.all([listSessions(), listMarks(), readRules()]);
  const homes = findHomes(rows);
  const marksOf = groupBy(marksToLeave(marks, {}), ({ thread }) => thread);
  const common = digest(JSON.stringify([rules, build]));
  return rows
    .filter((row) => !project || digest(homes.get(row)?.project.key ?? '') === project)
    .sort((a, b) => (b.end ?? 0) - (a.end ?? 0))
    .map((row) => {
      const own = row.threads.flatMap((id) => marksOf.get(id) ?? []);
      const stamp = digest(JSON.stringify([common, row.revision, own]));
      return { id: row.id, folder: sessionFolder(row), stamp };
    });
}
