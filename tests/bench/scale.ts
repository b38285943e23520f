import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { databaseScript } from '../support/opencode-database';
import { command, download, input, longLog, note, report, timeImport, withApp } from './harness';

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

/** Gives another stretch of this project's source each time, as the output of a tool. */
function sourceText(length: number) {
  const text = readdirSync('src/lib/core', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(`src/lib/core/${name}`, 'utf8'))
    .join('');
  let start = 0;
  return () => text.slice((start = (start + 104_729) % (text.length - length)), start + length);
}

async function writeDatabase(path: string, sessions: number) {
  const script = databaseScript({ sessions, turns: 21_000 / sessions, output: sourceText(7200) });
  const sqlite = spawn('sqlite3', [path], { stdio: ['pipe', 'ignore', 'inherit'] });
  await Promise.all([pipeline(script, sqlite.stdin), once(sqlite, 'close')]);
}

/** The private memory of all the browser's processes, in megabytes. Linux only. */
async function memoryMeter(page: Page) {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const anonymous = (id: number) =>
    Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0);
  return () => processInfo.reduce((sum, { id }) => sum + anonymous(id), 0) / 1000;
}

/** Runs `task`, and gives the most that the browser's memory grew meanwhile. */
async function watched<Result>(page: Page, task: () => Promise<Result>) {
  const memory = process.platform === 'linux' ? await memoryMeter(page) : () => NaN;
  const before = memory();
  let peak = before;
  const watch = setInterval(() => (peak = Math.max(peak, memory())), 200);
  const result = await task().finally(() => clearInterval(watch));
  return { ...result, growth: `${Math.round(peak - before)} MB` };
}

const importAndWatch = (page: Page, path: string) => watched(page, () => timeImport(page, path));

export async function benchDatabase(floor: number) {
  for (const sessions of [350, 1]) {
    const database = await input(`opencode-1000-in-${sessions}.db`, (path) =>
      writeDatabase(path, sessions),
    );
    const { whole, growth } = await withApp((page) => importAndWatch(page, database));
    report(`1 GB OpenCode database, sessions: ${sessions}`, whole, floor);
    note('1 GB database: memory grows by', growth, 'goal: as the log');
  }
}

export async function benchScale(floor: number) {
  const [hundred, thousand] = [await longLog(100), await longLog(1000)];
  const small = await withApp((page) => importAndWatch(page, hundred));
  note('100 MB: memory grows by', small.growth);
  await withApp(async (page) => {
    const large = await importAndWatch(page, thousand);
    note('1 GB: time', `${(large.whole / small.whole).toFixed(1)} times 100 MB`, 'goal 11');
    note('1 GB: memory grows by', large.growth, 'goal 500 MB');
    await page.waitForTimeout(3000);
    const backup = await watched(page, async () => {
      const start = performance.now();
      await download(page, () => command(page, 'Back up the library'));
      return { time: performance.now() - start };
    });
    report('1 GB: backup', backup.time, floor);
    note('1 GB: backup grows memory by', backup.growth);
  });
  const log = await input('progress-5000.jsonl', writeProgressLog);
  const progress = await withApp((page) => importAndWatch(page, log));
  report('5 GB of progress records', progress.whole, floor);
  note('5 GB: memory grows by', progress.growth);
}
