export type System = 'mac' | 'linux' | 'windows';

export const SYSTEMS: { value: System; label: string }[] = [
  { value: 'mac', label: 'macOS' },
  { value: 'linux', label: 'Linux' },
  { value: 'windows', label: 'Windows' },
];

const AGENTS = [
  { agent: 'Claude Code', folder: '.claude/projects', movedBy: 'CLAUDE_CONFIG_DIR' },
  { agent: 'Codex', folder: '.codex', movedBy: 'CODEX_HOME' },
  { agent: 'Pi', folder: '.pi/agent/sessions', movedBy: 'PI_CODING_AGENT_DIR' },
  { agent: 'Gemini CLI', folder: '.gemini/tmp', movedBy: 'GEMINI_CLI_HOME' },
];

export const logFolders = (system: System): typeof AGENTS =>
  AGENTS.map((entry) => ({
    ...entry,
    folder:
      system === 'windows'
        ? `%USERPROFILE%\\${entry.folder.replaceAll('/', '\\')}`
        : `~/${entry.folder}`,
  }));

export const REACHING_HIDDEN: Record<System, string> = {
  mac: 'These folders are hidden. In the file dialog, press ⌘ Shift G and paste the path, or ⌘ Shift . to show them.',
  linux:
    'These folders are hidden. In the file dialog, press Ctrl L and paste the path, or Ctrl H to show them.',
  windows:
    'Paste the path into the file dialog’s address bar. Under WSL, look in \\\\wsl$\\<distribution>\\home\\<you>.',
};

export function thisSystem(): System {
  if (navigator.userAgent.includes('Windows')) return 'windows';
  return navigator.userAgent.includes('Mac') ? 'mac' : 'linux';
}
