import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { input, longLog, note, report, timeImport, withApp } from './harness';

function writeProgressLog(path: string) {
  const file = openSync(path, 'w');
  const log = new ClaudeLog();
  const fullOutput = 'compiling a module\n'.repeat(150_000);
  for (let bytes = 0, turn = 0; bytes < 5e9; turn++) {
    log.prompt(`Build ${turn}`).call('Bash', { command: 'make' });
    for (let tick = 0; tick < 10; tick++) log.record({ type: 'progress', data: { fullOutput } });
    bytes += writeSync(file, String(log.result('Built.').reply('It builds.')));
    log.records.length = 0;
  }
  closeSync(file);
}

/** The private memory of all the browser's processes, in megabytes. Linux only. */
async function memoryMeter(page: Page) {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const anonymous = (id: number) =>
    Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0);
  return () => processInfo.reduce((sum, { id }) => sum + anonymous(id), 0) / 1000;
}

const importAndWatch = (path: string) =>
  withApp(async (page) => {
    const memory = process.platform === 'linux' ? await memoryMeter(page) : () => NaN;
    const before = memory();
    let peak = before;
    const watch = setInterval(() => (peak = Math.max(peak, memory())), 200);
    const { whole } = await timeImport(page, path).finally(() => clearInterval(watch));
    return { whole, growth: `${Math.round(peak - before)} MB` };
  });

export async function benchScale(floor: number) {
  const small = await importAndWatch(await longLog(100));
  const large = await importAndWatch(await longLog(1000));
  note('100 MB: memory grows by', small.growth);
  note('1 GB: time', `${(large.whole / small.whole).toFixed(1)} times 100 MB`, 'goal 11');
  note('1 GB: memory grows by', large.growth, 'goal 500 MB');
  const progress = await importAndWatch(await input('progress-5000.jsonl', writeProgressLog));
  report('5 GB of progress records', progress.whole, floor);
  note('5 GB: memory grows by', progress.growth);
}
