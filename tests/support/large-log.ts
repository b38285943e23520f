import { createHash } from 'node:crypto';
import { ClaudeLog } from './claude-log';

export const LARGE_TURNS = 300;

/** Over 9 MB, which takes two workers and shows a preview. Storage cannot pack its output small. */
export function largeLog() {
  const log = new ClaudeLog('large');
  for (let turn = 1; turn <= LARGE_TURNS; turn++) {
    const noise = createHash('shake128', { outputLength: 8400 }).update(`${turn}`).digest();
    log
      .prompt(`Measure sensor ${turn} again`)
      .run(`measure ${turn}`, noise.join(' '))
      .reply(`Sensor ${turn} is steady.`);
  }
  return String(log);
}
