import { join } from 'shlex';
import { asArray, asText, type JsonObject } from '../json';
import { pathOf } from '../content';
import { actsOn, asks, firstText, setsTodos, toolTable, type CallMeaning } from '../tools';
import { patches } from '../patch';

const SHELL = /(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^-(?:l?c|command)$/i;
const PATCH_COMMAND = /^(?:cd [^\n&]{1,500}&& ?)?apply_?patch\b/;

/** An argument list as a person would type it, without the shell that only wraps it. */
export function commandLine(command: unknown): string {
  if (typeof command === 'string') return command;
  const words = asArray(command).map(asText);
  const wrapped = SHELL.test(words[0] ?? '') && SCRIPT_FLAG.test(words.at(-2) ?? '');
  if (wrapped) return words.at(-1) ?? '';
  return PATCH_COMMAND.test(words[0] ?? '') ? words.join('\n') : join(words);
}

function shell(input: JsonObject): CallMeaning {
  const command = commandLine(input.cmd ?? input.command);
  const folder = pathOf(input.workdir ?? input.working_directory);
  return PATCH_COMMAND.test(command) && command.includes('*** Begin Patch')
    ? { ...patches(command), folder }
    : { meaning: 'run', subject: command, folder };
}

/** The tool of code mode: JavaScript that calls the other tools. */
export const SCRIPT_TOOL = 'exec';

export const TOOLS = toolTable({
  shell,
  shell_command: shell,
  exec_command: shell,
  local_shell: shell,
  'container.exec': shell,
  [SCRIPT_TOOL]: actsOn('other', 'input'),
  write_stdin: actsOn('other', 'chars'),
  apply_patch: (input) => patches(firstText(input, 'input', 'patch')),
  read_file: actsOn('read', 'file_path', 'path'),
  view_image: actsOn('read', 'path'),
  list_dir: actsOn('search', 'dir_path'),
  grep_files: actsOn('search', 'pattern'),
  web_search: actsOn('search', 'query', 'url'),
  update_plan: (input) => setsTodos(input.plan, 'step'),
  request_user_input: (input) => asks(input.questions),
  request_user_input_async: (input) => asks(input.questions),
  spawn_agent: (input) => ({
    meaning: 'delegate',
    subject: firstText(input, 'task_name', 'message', 'prompt'),
    text: firstText(input, 'message', 'prompt'),
  }),
});
