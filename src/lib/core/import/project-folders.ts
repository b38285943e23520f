import { FORMATS } from '../formats/registry';
import type { SourceFile } from '../model/import';
import { readContent } from './bytes';
import { LineSplitter } from './lines';

const FOLDER_FILES = FORMATS.flatMap(({ folderFile }) => folderFile ?? []);
/** Such a file holds one path. A larger one of the same name is something else. */
const MOST_BYTES = 10_000;

/** Gives logs their project's folder, where their agent writes that in a file of its own. */
export class ProjectFolders {
  /** By the path of the folder that holds the logs. */
  private readonly folders = new Map<string, string>();

  /** Says whether the file names a project. */
  async take({ file, path }: SourceFile): Promise<boolean> {
    const kind = FOLDER_FILES.find(({ name }) => path.endsWith(`/${name}`));
    if (!kind || file.size > MOST_BYTES) return false;
    const whole = new LineSplitter(() => {});
    for await (const { bytes } of readContent(file)) whole.hold(bytes);
    const folder = kind.read(whole.unfinished());
    if (folder) this.folders.set(path.slice(0, -kind.name.length) + kind.logsIn, folder);
    return !!folder;
  }

  of({ path }: SourceFile): string | undefined {
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const folder = this.folders.get(path.slice(0, end));
      if (folder) return folder;
    }
    return undefined;
  }
}
