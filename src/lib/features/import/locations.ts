import type { Agent } from '$lib/core/formats/agent';

export type System = 'mac' | 'linux' | 'windows';

export function thisSystem(): System {
  if (navigator.userAgent.includes('Windows')) return 'windows';
  return navigator.userAgent.includes('Mac') ? 'mac' : 'linux';
}

const folderOf = ({ folder, folderOn, pick }: Agent, system: System): string =>
  (system !== 'linux' && folderOn?.[system]) || (pick ?? folder);

/** The agent's folder as this system's file dialog takes it. */
export function logFolder(agent: Agent, system: System): string {
  const folder = folderOf(agent, system);
  return system === 'windows' ? `%USERPROFILE%\\${folder.replaceAll('/', '\\')}` : `~/${folder}`;
}

/** Chromium never gives a page lasting access to these. Its plain folder dialog can still read them. */
export const canBeFollowed = (agent: Agent, system: System): boolean =>
  !/^(?:Library|\.config|AppData)\//.test(folderOf(agent, system));

export const REACHING_HIDDEN: Record<System, string> = {
  mac: 'In the file dialog, press ⌘ Shift G and paste the path.',
  linux: 'In the file dialog, press Ctrl L and paste the path.',
  windows: 'Paste the path into the file dialog’s address bar.',
};

/** Other machines, by the words that run a shell script there. `name` is for the user to replace. */
export const REMOTES = {
  ssh: { label: 'SSH host', run: 'ssh HOST', name: 'HOST' },
  container: { label: 'Container', run: 'docker exec CONTAINER sh -c', name: 'CONTAINER' },
  wsl: { label: 'WSL', run: 'wsl -e sh -c', name: undefined },
};

export type Remote = keyof typeof REMOTES;

/** The file that `fetchCommand` makes. */
export const archiveOf = ({ name, logs }: Agent): string =>
  `${name.toLowerCase().replaceAll(' ', '-')}-logs.${Array.isArray(logs) ? 'tar.gz' : 'json'}`;

function packScript(folder: string, patterns: string[]): string {
  const paths = patterns.map((each) => (each.startsWith('*') ? each : `${folder}/${each}`));
  const any = paths.map((path) => `-path '${path}'`).join(' -o ');
  const wanted = paths.length > 1 ? `'(' ${any} ')'` : any;
  return `cd && find -H ${folder} -type f ${wanted} | tar czf - -T -`;
}

/** OpenCode cuts its output short when that goes into a pipe, so it writes to a private file first. */
const exportScript = (command: string, file = '.coppice-export.json'): string =>
  `cd && umask 077 && ${command} > ${file}; cat ${file}; rm ${file}`;

/**
 * Packs an agent's logs on another machine into a file on this one. The script holds nothing that a
 * shell expands inside double quotes, so one line serves sh, zsh, fish and Command Prompt.
 */
export function fetchCommand(agent: Agent, remote: Remote): string {
  const { folder, logs } = agent;
  const script = Array.isArray(logs) ? packScript(folder, logs) : exportScript(logs.export);
  return `${REMOTES[remote].run} "${script}" > ${archiveOf(agent)}`;
}
