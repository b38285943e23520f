import fc from 'fast-check';
import { ClaudeLog } from './claude-log';

const MOVES: Record<string, (log: ClaudeLog, index: number, first: string) => unknown> = {
  turn: (log, index) => log.turn(`Request number ${index}`),
  say: (log) => log.say('Next').run('ls'),
  run: (log) => log.run('npm test'),
  edit: (log, index) => log.edit(`/file-${index}.ts`),
  ask: (log) => log.reply('Shall I go on with the tests?'),
  assent: (log) => log.prompt('yes'),
  command: (log) => log.prompt('<command-name>/model</command-name>'),
  queue: (log) =>
    log
      .call('Bash', { command: 'make' })
      .record({
        type: 'attachment',
        attachment: { type: 'queued_command', commandMode: 'prompt', prompt: 'Hurry' },
      })
      .result('No rule', { error: true }),
  rewind: (log, index, first) => log.from(first).turn(`Again ${index}`),
  compact: (log) => log.compact('Summary'),
  pause: (log) => log.wait(200),
};

/** The lines of sessions that do the usual things in any order. */
export const anyLog = fc
  .array(fc.constantFrom(...Object.keys(MOVES)), { maxLength: 60, size: 'max' })
  .map((moves) => {
    const log = new ClaudeLog().turn('Start');
    const first = log.last!;
    moves.forEach((move, index) => MOVES[move](log, index, first));
    return String(log).split(/(?<=\n)/);
  });
