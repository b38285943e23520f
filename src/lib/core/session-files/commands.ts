import type { Agent } from '../formats/agent';
import { hasPlaceholder } from '../redact/placeholder';
import { printable } from '../text/markdown';
import type { Target } from './agents';
import { openCodeId } from './opencode';
import type { Launch } from './session-file';
import { SHELLS, type ShellName } from './shells';
import type { Site } from './site';

/** A terminal acts on control characters even inside quotes. */
const withoutBreaks = (text: string): string => printable(text).replace(/[\n\t]+/g, ' ');

/** A folder that a command can enter: absolute, so never a flag, and neither masked nor remote. */
export function usableFolder(folder: string | undefined): string | undefined {
  const isAbsolute = folder && /^(?:\/(?![\\/])|(?:[a-z]:|~)[\\/])/i.test(folder);
  return isAbsolute && withoutBreaks(folder) === folder && !hasPlaceholder(folder)
    ? folder
    : undefined;
}

/** A folder as people type or paste it: perhaps in quotes, and with the home folder as a variable. */
export const typedFolder = (text: string): string =>
  text
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^"?(?:~|\$HOME|\$\{HOME\}|\$env:USERPROFILE|%USERPROFILE%)"?(?:([\\/])|$)/i, '~/');

/** Where the browser saves. A name alone, such as `Downloads`, lies in the home folder. */
export function downloadsFolder(typed: string): string {
  const folder = typedFolder(withoutBreaks(typed)) || 'Downloads';
  const whole = /^(?:[\\/]|~\/|[a-z]:)/i.test(folder) ? folder : `~/${folder}`;
  return whole.replace(/[\\/]$/, '');
}

function inFolder(shell: ShellName, folder: string | undefined, ...steps: string[]): string {
  const { enter, chain } = SHELLS[shell];
  const usable = usableFolder(folder);
  return chain(usable ? [enter(usable), ...steps] : steps);
}

const READ_ONLY: Record<Target, string[]> = {
  'claude-code': ['--permission-mode', 'plan'],
  pi: ['--tools', 'read,grep,find,ls'],
  codex: ['--sandbox', 'read-only'],
  // Its file names the agent, since version 2 has no flag for it.
  opencode: [],
};

/** Opens a session file that lies in the folder `downloads`. */
export function launchCommand(launch: Launch, shell: ShellName, downloads: string): string {
  const { target, name, id, folder, prompt, planOnly } = launch;
  const { word, path, giveToCodex, orElse } = SHELLS[shell];
  const file = path(`${downloadsFolder(downloads)}/${name}`);
  const rest = [...(planOnly ? READ_ONLY[target] : []), ...(prompt ? [withoutBreaks(prompt)] : [])];
  const run = (start: string): string => [start, ...rest.map(word)].join(' ');
  if (target === 'pi') return inFolder(shell, folder, run(`pi --fork ${file}`));
  if (target === 'claude-code')
    return inFolder(shell, folder, run(`claude --resume ${file} --fork-session`));
  if (target === 'opencode') {
    // Versions 2 and 1 import with different commands, and each refuses the other's.
    const importing = orElse(`opencode session import ${file}`, `opencode import ${file}`);
    return inFolder(
      shell,
      folder,
      importing,
      run(`opencode --session ${openCodeId(id)}${prompt ? ' --prompt' : ''}`),
    );
  }
  // Codex takes no path. Moved, not copied, so that a second run cannot overwrite the new work.
  // Without --cd, it stops to ask whenever the folder is not the original one.
  const day = name.slice('rollout-'.length).slice(0, 10).replaceAll('-', '/');
  return inFolder(
    shell,
    folder,
    giveToCodex(file, `sessions/${day}`),
    run(`codex resume ${id} --cd .`),
  );
}

/** The original agent's own commands. No agent makes an id that is more than a plain word. */
export function tipCommands(
  { tip, folder }: Site,
  shell: ShellName,
  agents: Agent[],
): { resume: string; fork?: string; note?: string } | undefined {
  const { resume, fork, resumeNote } = agents.find(({ name }) => name === tip?.name) ?? {};
  if (!tip || !resume || !/^\w[\w.-]*$/.test(tip.id)) return undefined;
  const filled = (command: string): string =>
    inFolder(shell, folder, command.replace('{id}', SHELLS[shell].word(tip.id)));
  return { resume: filled(resume), fork: fork && filled(fork), note: resumeNote };
}
