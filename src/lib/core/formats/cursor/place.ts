/** A transcript names neither its chat nor its project. Only its path does. */

const TRANSCRIPT = /(?:^|\/)agent-transcripts\/(?:[^/]+\/)?([^/.]+)\.[^/]+$/;
const SUBAGENT = /([^/]+)\/subagents\/([^/.]+)\.[^/]+$/;
const NAMED_BY_ID = /(?:^|\/)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})[^/]*$/;
const PROJECT = /([^/]+)\/agent-transcripts\//;
const LONGEST_PATH = 500;

export function idsIn(path: string): { own?: string; parent?: string } {
  const [, parent, child] = SUBAGENT.exec(path) ?? [];
  return { own: child ?? (NAMED_BY_ID.exec(path) ?? TRANSCRIPT.exec(path))?.[1], parent };
}

const dashed = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');

/**
 * The project's folder name is its path with dashes, which cannot be turned back. So this looks for
 * the folder above `file` that gives the same name: `/home/a/my-app` for `home-a-my-app`.
 */
export function projectAbove(file: string, transcriptPath: string): string | undefined {
  const project = PROJECT.exec(transcriptPath)?.[1];
  if (!project || file.length > LONGEST_PATH) return undefined;
  return [...`${file}/`.matchAll(/[\\/]/g)]
    .map(({ index }) => file.slice(0, index))
    .find((folder) => dashed(folder) === dashed(project));
}
