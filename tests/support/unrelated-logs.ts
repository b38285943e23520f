import { ClaudeLog } from './claude-log';

const lines = (records: object[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A Claude Code log whose ids and times are its own. */
export function claudeLog(name: string, minutes: number) {
  const log = new ClaudeLog(name).wait(minutes * 60);
  log.turn(`Start ${name} for Quokka`, `Began ${name}`).prompt(`Test ${name}`);
  log.run('make', `built ${name} for Quokka`).reply(`Tested ${name}`);
  return String(log.raw({ type: 'custom-title', customTitle: `Title ${name}`, sessionId: name }));
}

export function codexLog(name: string, hour: number) {
  const at = (second: number) => `2026-03-01T0${hour}:00:0${second}.000Z`;
  const said = (second: number, role: string, type: string, text: string) => ({
    timestamp: at(second),
    type: 'response_item',
    payload: { type: 'message', role, content: [{ type, text }] },
  });
  const id = `0199000${hour}-0000-7000-8000-000000000000`;
  return lines([
    { timestamp: at(0), type: 'session_meta', payload: { id, timestamp: at(0), cwd: `/${name}` } },
    said(1, 'user', 'input_text', `Start ${name}`),
    said(2, 'assistant', 'output_text', `Began ${name}`),
    said(3, 'user', 'input_text', `Test ${name}`),
    said(4, 'assistant', 'output_text', `Tested ${name}`),
  ]);
}

/** The logs behind `fixtures/format-1/fused.json`. */
export const UNRELATED = {
  alpha: claudeLog('alpha', 0),
  bravo: claudeLog('bravo', 60),
  delta: claudeLog('delta', 120),
  kilo: codexLog('kilo', 1),
  lima: codexLog('lima', 2),
};

const timeOf = (hour: number, second: number) => `2026-03-01T0${hour}:00:0${second}.000Z`;
const SAID = ['Start', 'Began', 'Test', 'Tested'];

function piLog(name: string, hour: number) {
  const messages = SAID.map((word, index) => ({
    type: 'message',
    id: `${name}${index}`,
    parentId: index ? `${name}${index - 1}` : null,
    timestamp: timeOf(hour, index + 1),
    message: {
      role: index % 2 ? 'assistant' : 'user',
      content: [{ type: 'text', text: `${word} ${name}` }],
    },
  }));
  return lines([
    { type: 'session', version: 3, id: name, timestamp: timeOf(hour, 0), cwd: '/shop' },
    ...messages,
  ]);
}

function geminiLog(name: string, hour: number) {
  const messages = SAID.map((word, index) => ({
    id: `${name}${index}`,
    timestamp: timeOf(hour, index + 1),
    type: index % 2 ? 'gemini' : 'user',
    content: `${word} ${name}`,
  }));
  return lines([{ sessionId: name, projectHash: 'shop', startTime: timeOf(hour, 0) }, ...messages]);
}

/** As the first versions of Codex wrote it: bare items, without times. */
function untimedCodexLog(name: string, hour: number) {
  const said = (role: string, type: string, text: string) => ({
    type: 'message',
    role,
    content: [{ type, text }],
  });
  const command = JSON.stringify({ command: ['cat', `${name}.txt`] });
  return lines([
    {
      id: `0199000${hour}-0000-4000-8000-000000000000`,
      timestamp: timeOf(hour, 0),
      instructions: null,
    },
    { record_type: 'state' },
    said('user', 'input_text', `Start ${name}`),
    { type: 'function_call', name: 'shell', arguments: command, call_id: name },
    { type: 'function_call_output', call_id: name, output: `All about ${name}` },
    said('assistant', 'output_text', `The notes on ${name} are complete, and need no change.`),
  ]);
}

/** The logs behind the backups in `fixtures/format-1/fused`. Version 1 refused a tar of Gemini or untimed logs. */
export const OF_OTHER_AGENTS = {
  codex: [codexLog('kilo', 1), codexLog('lima', 2)],
  'codex-untimed': [untimedCodexLog('sierra', 1), untimedCodexLog('tango', 2)],
  pi: [piLog('mike', 1), piLog('oscar', 2)],
  gemini: [geminiLog('papa', 1), geminiLog('romeo', 2)],
};
