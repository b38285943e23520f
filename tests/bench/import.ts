import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { timeFloor } from './floor';
import {
  BEFORE,
  longLog,
  median,
  note,
  noteTask,
  report,
  RUNS,
  testId,
  timeImport,
  timeReload,
  withApp,
} from './harness';

function timePeer(log: string) {
  const start = performance.now();
  execFileSync(
    process.execPath,
    ['node_modules/claude-replay/bin/claude-replay.mjs', log, '-o', `${log}.html`],
    { stdio: 'ignore' },
  );
  const time = performance.now() - start;
  rmSync(`${log}.html`);
  return time;
}

/** The 100 MB log, beside the floor and claude-replay's command line. Gives the floor. */
export async function benchImport() {
  const log = await longLog(100);
  const runs: Record<string, number>[] = [];
  for (let run = 0; run < RUNS; run++) {
    const times = await withApp(async (page) => {
      const floor = await timeFloor(page, log);
      const imported = await timeImport(page, log);
      await page.waitForTimeout(1500);
      const reload = await timeReload(page, testId('node'));
      const session = await page.evaluate(() => location.hash);
      await page.evaluate(() => (location.hash = '#/settings'));
      await page.reload();
      await page.waitForTimeout(1500);
      const reopen = await page.evaluate(async (hash) => {
        const start = performance.now();
        location.hash = hash;
        return (await appears('[data-testid="node"]')) - start;
      }, session);
      return { floor, ...imported, reload, reopen };
    });
    const before = BEFORE ? (await withApp((page) => timeImport(page, log), BEFORE)).whole : NaN;
    runs.push({ ...times, before, peer: timePeer(log) });
  }
  const of = (name: string) => median(runs.map((run) => run[name]));
  const floor = of('floor');
  report('Floor: stream, split and parse 100 MB', floor, floor);
  report('claude-replay, command line', of('peer'), floor);
  report('Coppice: a tree on screen', of('tree'), floor, 'goal 0.5');
  report('Coppice: whole import, redacted and stored', of('whole'), floor, 'goal 3.5, then 2');
  if (BEFORE) report('The earlier build: whole import', of('before'), floor);
  noteTask('Coppice', of('longestTask'));
  report('Reopen the stored session, in a new page', of('reopen'), floor, 'goal 0.3');
  report('Reload the page on that session', of('reload'), floor);
  return floor;
}

/** The scripts that had been asked for when the empty page could take a file. */
export async function benchStart() {
  const paths = await withApp(async (page) => {
    const usable = await timeReload(page, testId('open-files'));
    return page.evaluate(
      (time) =>
        performance
          .getEntriesByType('resource')
          .filter(({ name, startTime }) => name.endsWith('.js') && startTime <= time)
          .map(({ name }) => name.slice(name.indexOf('_app/'))),
      usable,
    );
  });
  const bytes = paths.reduce(
    (sum, path) => sum + gzipSync(readFileSync(`build/${path}`)).length,
    0,
  );
  note(
    'Script before the empty page is usable',
    `${Math.round(bytes / 1000)} KB gzipped`,
    'goal 150 KB',
  );
}
