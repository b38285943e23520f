import { utimesSync, writeFileSync } from 'node:fs';
import type { Page, Worker } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { LARGE_TURNS, largeLog } from '../support/large-log';
import { readStores } from './dump';
import { expect, importFiles, importText, palette, test } from './support';

export const POINTS = ['early', 'middle', 'late'] as const;
export type Point = (typeof POINTS)[number];

const READ_LOCK = 'test-reading';

export const status = (page: Page) => page.getByTestId('import-status');
export const title = (page: Page) => page.getByRole('heading', { level: 1 });
export const pick = (page: Page, path: string) =>
  page.getByTestId('open-files').setInputFiles(path);

let largeText: string | undefined;

export function writeLargeLog() {
  const path = test.info().outputPath('large.jsonl');
  writeFileSync(path, (largeText ??= largeLog()));
  // A file that was just written would be copied at once, and later changes would not reach it.
  utimesSync(path, 1e9, 1e9);
  return path;
}

export const importEarlierSession = (page: Page) =>
  importText(page, String(new ClaudeLog('earlier').turn('Kept from before', 'Still here.')));

export async function start(page: Page, url: string) {
  await page.goto(url);
  await expect(status(page)).toBeAttached();
  return page;
}

/** Ends a worker from inside, with no word to the page, as a crash would. */
export async function kill(worker: Worker) {
  const closed = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => self.close()));
  await closed;
}

/** Has each worker of the next start run `prepare` before its own script. */
export const inWorkers = <Arg>(page: Page, prepare: (arg: Arg) => void, arg: Arg) =>
  page.addInitScript(
    (prelude) => {
      const createObjectURL = URL.createObjectURL;
      URL.createObjectURL = (blob: Blob) =>
        createObjectURL(
          blob.type.includes('javascript') ? new Blob([prelude, blob], { type: blob.type }) : blob,
        );
    },
    `(${prepare})(${JSON.stringify(arg)});`,
  );

/** The app's worker that has done something, as `watchWorkers` tells them apart. */
export async function workerThat(page: Page, did: 'parses' | 'stores' | 'draws') {
  for (const worker of page.workers())
    if (await worker.evaluate((did) => !!self[did], did).catch(() => false)) return worker;
  throw new Error(`No worker ${did}.`);
}

/** From the next start, workers say what they do, and wait where a test holds a lock. */
export const watchWorkers = (page: Page) =>
  inWorkers(
    page,
    (lock) => {
      self.addEventListener('message', ({ data }) => {
        const call = data.path?.join('.');
        self.parses ||= call === 'importing.help';
        self.stores ||= call === 'importing.run';
        self.draws ||= call === 'tree.open';
      });
      const { stream } = Blob.prototype;
      Blob.prototype.stream = function () {
        const reader = stream.call(this).getReader();
        let position = 0;
        let rest = new Uint8Array();
        const pull = async (controller) => {
          const point = position > 4e6 ? 'middle' : position > 5e4 && 'early';
          if (point) await navigator.locks.request(`${lock}-${point}`, () => {});
          if (!rest.length) rest = (await reader.read()).value ?? rest;
          if (!rest.length) return controller.close();
          const piece = rest.subarray(0, 65_536);
          rest = rest.subarray(piece.length);
          position += piece.length;
          controller.enqueue(piece);
        };
        return new ReadableStream({ pull, cancel: () => reader.cancel() }, { highWaterMark: 0 });
      };
    },
    READ_LOCK,
  );

/**
 * Stops imports at a point, from another tab: before the first chunk, half way through the file, or
 * with everything written but not committed.
 */
export async function holdAt(point: Point, page: Page, appUrl: string) {
  const lock = point === 'late' ? 'coppice-library' : `${READ_LOCK}-${point}`;
  const holder = await page.context().newPage();
  await holder.goto(`${appUrl}icon.svg`);
  await holder.evaluate(
    (lock) =>
      new Promise((held) => void navigator.locks.request(lock, () => new Promise(() => held(0)))),
    lock,
  );
  await page.bringToFront();
  const waiting = async () =>
    (await holder.evaluate(() => navigator.locks.query())).pending!.filter(
      ({ name }) => name === lock,
    ).length;
  return {
    reached: (imports = 1) => expect.poll(waiting, { intervals: [50] }).toBe(imports),
    release: () => holder.close(),
  };
}

/** Starts an import and lets it run to the point. */
export async function importUntil(point: Point, page: Page, appUrl: string, path: string) {
  const hold = await holdAt(point, page, appUrl);
  await pick(page, path);
  await hold.reached();
  if (point !== 'early') await expect(page.getByText('still reading…')).toBeVisible();
  return hold;
}

/** Every chunk has a thread and every thread its chunks, and the earlier session opens. */
export async function expectWhole(page: Page, sessions: number) {
  await expect.poll(async () => (await readStores(page)).pending.keys).toEqual([]);
  const stores = await readStores(page);
  const owned = stores.threads.values.flatMap(({ chunks }) => chunks as string[]).sort();
  for (const part of ['entries', 'talk', 'work']) expect(stores[part].keys, part).toEqual(owned);
  expect(stores.sessions.keys).toHaveLength(sessions);
  expect(stores.sessions.keys).toEqual(expect.arrayContaining(stores.trees.keys));

  await palette(page, 'Kept from before');
  await expect(title(page)).toHaveText('Kept from before');
  await palette(page, '1 fork');
  await expect(page.getByTestId('resume-text')).toHaveValue(/Kept from before/);
}

export async function expectLargeShown(page: Page) {
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', `${LARGE_TURNS}`);
  await expect(page.getByText('still reading…')).toBeHidden();
}

export async function expectLaterImportWorks(page: Page, path: string) {
  await importFiles(page, path);
  await expectLargeShown(page);
}
