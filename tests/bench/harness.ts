import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from '../../scripts/chromium';
import { serveBuild } from '../support/server';
import { sharedPath } from '../support/shared';

export const RUNS = Number(process.env.BENCH_RUNS ?? 5);
/** The build of an earlier version, to time imports against. */
export const BEFORE = process.env.BENCH_BEFORE;

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values: number[]) => percentile(values, 0.5);

/** A path for generated input, which `make` fills the first time. */
export async function input(name: string, make: (path: string) => unknown) {
  const folder = resolve(process.env.BENCH_INPUTS ?? '.cache/bench');
  mkdirSync(folder, { recursive: true });
  const path = join(folder, name);
  if (!existsSync(path)) await make(path);
  return path;
}

export const longLog = (megabytes: number) =>
  input(`long-${megabytes}.jsonl`, (path) =>
    execFileSync(process.execPath, [
      sharedPath('tools/make-log.mjs'),
      sharedPath('samples/claude-code'),
      String(megabytes),
      path,
    ]),
  );

/** Runs `task` on the app in a new profile on disk: a private window would keep IndexedDB in memory. */
export async function withApp<Result>(
  task: (page: Page) => Promise<Result>,
  build = process.env.BENCH_BUILD,
) {
  const server = await serveBuild(build);
  const profile = mkdtempSync(join(tmpdir(), 'coppice-bench-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    args: [...QUIET_FLAGS, '--enable-features=WebMCP'],
    viewport: { width: 1440, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  try {
    context.setDefaultTimeout(600_000);
    // The TypeScript loader wraps functions in a helper that the page lacks.
    await context.addInitScript('globalThis.__name = (value) => value');
    await context.addInitScript(installProbes);
    const [page] = context.pages();
    await page.goto(server.url);
    await page.getByTestId('import-status').waitFor({ state: 'attached' });
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    // A person takes longer than this to find a file, and the page is idle by then.
    await page.waitForTimeout(2500);
    return await task(page);
  } finally {
    await context.close();
    server.stop();
    rmSync(profile, { recursive: true, force: true });
  }
}

declare global {
  /** The page's clock when the selector first matches. */
  function appears(selector: string): Promise<number>;
  const longTasks: { start: number; duration: number }[];
}

function installProbes() {
  const longTasks: object[] = [];
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries())
      longTasks.push({ start: startTime, duration });
  }).observe({ type: 'longtask' });
  const appears = (selector: string) =>
    new Promise((resolve) => {
      const check = () => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now());
      };
      const observer = new MutationObserver(check);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      check();
    });
  Object.assign(globalThis, { appears, longTasks });
}

export const testId = (id: string, more = '') => `[data-testid="${id}"]${more}`;

/** Picks files, and times from the pick to the first node or library row, and to the end of the import. */
export async function timeImport(page: Page, path: string | string[], inputId = 'open-files') {
  const timing = await page.evaluateHandle(() => {
    const status = (state: string) => `[data-testid="import-status"][data-state="${state}"]`;
    const picked = new Promise<number>((resolve) =>
      addEventListener('input', () => resolve(performance.now()), { capture: true, once: true }),
    );
    const times = picked.then(async (start) => {
      let tree = NaN;
      void appears('[data-testid="node"], [data-testid="library-row"]').then(
        (time) => (tree = time - start),
      );
      await appears(status('working'));
      const end = await appears(`${status('done')}, ${status('failed')}`);
      if (document.querySelector(status('failed')))
        throw new Error(document.querySelector(status('failed'))!.textContent);
      await new Promise((resolve) => setTimeout(resolve, 300));
      const longestTask = Math.max(
        0,
        ...longTasks.filter((task) => task.start >= start).map((task) => task.duration),
      );
      return { tree, whole: end - start, longestTask };
    });
    return { times };
  });
  await page.getByTestId(inputId).setInputFiles(path);
  return timing.evaluate(({ times }) => times);
}

/** Reloads the page, and times from the start of the navigation until the selector matches. */
export async function timeReload(page: Page, selector: string) {
  const script = await page.addInitScript((wanted) => {
    addEventListener('DOMContentLoaded', () =>
      Object.assign(globalThis, { shown: appears(wanted) }),
    );
  }, selector);
  await page.reload();
  const time = await page.evaluate<number>('shown');
  await script.dispose();
  return time;
}

/** `BENCH_ONLY` is a pattern that picks among a part's inputs, such as `5000 steps`. */
export const isChosen = (name: string) => new RegExp(process.env.BENCH_ONLY ?? '').test(name);

export interface Timing {
  ms: number;
  /** 0 if no task of the page took 50 ms. */
  longestTask: number;
}

const TRACED = ['devtools.timeline', 'toplevel', 'disabled-by-default-v8.cpu_profiler'];

/** With `BENCH_TRACES`, it also writes a trace for Chromium's Performance panel into that folder. */
export async function timeAction(page: Page, name: string, action: () => Promise<unknown>) {
  const [browser, folder] = [page.context().browser()!, process.env.BENCH_TRACES];
  await page.waitForTimeout(200);
  await page.evaluate(() => (longTasks.length = 0));
  if (folder)
    await browser.startTracing(page, { path: join(folder, `${name}.json`), categories: TRACED });
  const start = performance.now();
  await action();
  const ms = performance.now() - start;
  await page.waitForTimeout(100);
  if (folder) await browser.stopTracing();
  const tasks = await page.evaluate(() => longTasks.map(({ duration }) => duration));
  return { ms, longestTask: Math.max(0, ...tasks) };
}

export async function command(page: Page, query: string) {
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText(query);
  await page.keyboard.press('Enter');
}

export async function download(page: Page, start: () => Promise<unknown>) {
  const [file] = await Promise.all([page.waitForEvent('download'), start()]);
  return file.path();
}

export function report(name: string, ms: number, floor: number, goal = '') {
  console.log(
    `${name.padEnd(52)}${ms.toFixed(0).padStart(7)} ms ${(ms / floor).toFixed(2).padStart(7)} floors  ${goal}`,
  );
}

export const noteTask = (name: string, ms: number) =>
  note(`${name}: longest task`, ms ? `${ms} ms` : 'under 50 ms', 'goal 50 ms');

export const note = (name: string, value: string, goal = '') =>
  console.log(`${name.padEnd(52)}${value.padStart(25)}  ${goal}`);
