/** A small file that names the project's folder for all the logs in a folder beside it. */
export interface FolderFile {
  name: string;
  /** The name of the folder beside it. */
  logsIn: string;
  read(text: string): string | undefined;
}
