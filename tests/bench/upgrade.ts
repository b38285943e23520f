import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Page } from '@playwright/test';
import {
  input,
  isChosen,
  note,
  report,
  testId,
  timeAction,
  timeImport,
  timeReload,
  withApp,
} from './harness';
import { makeLibrary, needleOf } from './make-library';

const PROGRESS = '[aria-label="Upgrade"] progress';

/** Keeps each value that the progress bar takes, and gives them with the time at which it goes. */
const watchProgress = (page: Page) =>
  page.evaluate(async (selector) => {
    await appears(selector);
    const values = new Set<number>();
    for (let bar; (bar = document.querySelector<HTMLProgressElement>(selector));) {
      values.add(bar.value);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return { steps: values.size, end: performance.now() };
  }, PROGRESS);

/**
 * Stores a library of 1 GB with version 1.0.0, then opens it with this build and uses it at once.
 * `BENCH_ONLY='250 MB'` takes a smaller one.
 */
export async function benchUpgrade(floor: number) {
  const earlier = process.env.BENCH_FORMAT_1_BUILD;
  if (!earlier) return note('Upgrade', 'not run', 'set BENCH_FORMAT_1_BUILD to a build of 1.0.0');
  const [sessions, megabytes] = isChosen('1000 MB') ? [2000, 1000] : [600, 250];
  const library = await input(`library-${sessions}-${megabytes}`, (path) =>
    makeLibrary(path, sessions, megabytes),
  );
  // Both builds must be served from one address, since a library belongs to its origin.
  const folder = mkdtempSync(join(tmpdir(), 'coppice-upgrade-'));
  const served = join(folder, 'build');
  symlinkSync(resolve(earlier), served);

  const upgrade = async (page: Page) => {
    await timeImport(page, library, 'open-folder');
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).unregister();
      for (const name of await caches.keys()) await caches.delete(name);
    });
    rmSync(served);
    symlinkSync(resolve(process.env.BENCH_BUILD ?? 'build'), served);

    const name = `Upgrade of ${megabytes} MB`;
    report(`${name}: library opens`, await timeReload(page, testId('library-row')), floor);
    const progress = watchProgress(page);
    let longestTask = await page.evaluate(() => Math.max(0, ...longTasks.map((t) => t.duration)));
    const meanwhile = async (action: string, act: () => Promise<unknown>) => {
      const timing = await timeAction(page, `upgrade ${action}`, act);
      longestTask = Math.max(longestTask, timing.longestTask);
      const isRunning = await page.locator(PROGRESS).count();
      report(`${name}: ${action}`, timing.ms, floor, isRunning ? '' : 'the upgrade had ended');
    };
    await meanwhile('search everything', async () => {
      await page.evaluate(() => (location.hash = '#/search'));
      await page.getByTestId('search-input').fill(needleOf(4));
      await page.locator(testId('search-status', '[data-state="done"]')).waitFor();
    });
    // The oldest sessions are upgraded last, so this one has to be done on the spot.
    await meanwhile('open an old session', async () => {
      await page.getByTestId('search-hit').first().click();
      await page.getByTestId('node').first().waitFor();
    });
    await page.evaluate(() => (location.hash = '#/library'));
    const rest = await timeAction(page, 'upgrade rest', () => progress);
    const { steps, end } = await progress;
    report(`${name}: all done`, end, floor, `progress shown in ${steps} steps`);
    longestTask = Math.max(longestTask, rest.longestTask);
    note(`${name}: longest task`, longestTask ? `${longestTask} ms` : 'under 50 ms', 'goal 50 ms');
  };
  await withApp(upgrade, served).finally(() => rmSync(folder, { recursive: true }));
}
