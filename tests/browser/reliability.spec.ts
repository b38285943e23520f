import { appendFileSync, cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { LARGE_TURNS } from '../support/large-log';
import { readStores } from './dump';
import {
  expectLargeShown,
  expectLaterImportWorks,
  expectWhole,
  holdAt,
  importEarlierSession,
  importUntil,
  inWorkers,
  kill,
  pick,
  POINTS,
  start,
  status,
  title,
  watchWorkers,
  workerThat,
  writeLargeLog,
} from './reliability-support';
import { detailPane, expect, goToNode, importEnds, importFiles, palette, test } from './support';

let path: string;
const brief = (page: Page) => page.getByTestId('resume-text');

test.beforeEach(async ({ page }) => {
  path = writeLargeLog();
  await watchWorkers(page);
  await page.reload();
  await importEarlierSession(page);
});

test('a preview hands over to the stored session and keeps the selection', async ({
  page,
  appUrl,
}) => {
  const hold = await importUntil('middle', page, appUrl, path);
  const prompts = Number(await page.getByTestId('stat-prompts').getAttribute('value'));
  expect(prompts).toBeLessThan(LARGE_TURNS);
  await goToNode(page, '3', 'Read');
  await expect(detailPane(page)).toContainText('Sensor 3 is steady.');

  await hold.release();
  await importEnds(page);
  expect(await page.getByTestId('stat-toolCalls').getAttribute('value')).toBe(`${LARGE_TURNS}`);
  for (const reloaded of [false, true]) {
    if (reloaded) await page.reload();
    await expectLargeShown(page);
    await expect(page.getByRole('treeitem', { selected: true })).toHaveAttribute(
      'data-number',
      '3',
    );
    await expect(detailPane(page)).toContainText('Sensor 3 is steady.');
  }
  await expectWhole(page, 2);
});

const FAULTS = [
  {
    name: 'Cancel',
    strike: (page: Page) => status(page).getByRole('button', { name: 'Cancel' }).click(),
    message: 'Import cancelled',
    points: POINTS,
  },
  {
    name: 'the death of the storing worker',
    strike: async (page: Page) => kill(await workerThat(page, 'stores')),
    message: 'worker stopped',
    points: POINTS,
  },
  {
    name: 'the death of the parsing worker',
    strike: async (page: Page) => kill(await workerThat(page, 'parses')),
    message: 'worker stopped',
    points: ['early', 'middle'] as const,
  },
];

for (const { name, strike, message, points } of FAULTS)
  test(`${name} is named, and leaves nothing of a large import`, async ({ page, appUrl }) => {
    for (const point of points)
      await test.step(point, async () => {
        const hold = await importUntil(point, page, appUrl, path);
        await strike(page);
        await expect(status(page)).toContainText(message);
        await hold.reached(0);
        await hold.release();
        await expect(page.getByText('still reading…')).toBeHidden();
        await expectWhole(page, 1);
      });
    await expectLaterImportWorks(page, path);
  });

test('the next start removes what a closed tab left of a large import', async ({
  page,
  context,
  appUrl,
}) => {
  let tab = page;
  for (const point of POINTS)
    await test.step(point, async () => {
      const hold = await importUntil(point, tab, appUrl, path);
      expect((await readStores(tab)).pending.keys).toHaveLength(point === 'early' ? 0 : 1);
      await tab.close();
      await hold.reached(0);
      await hold.release();
      tab = await context.newPage();
      await watchWorkers(tab);
      await expectWhole(await start(tab, appUrl), 1);
    });
  await expectLaterImportWorks(tab, path);
});

test('a reload during a preview leaves no tree of a session that is not stored', async ({
  page,
  appUrl,
}) => {
  const hold = await importUntil('middle', page, appUrl, path);
  await page.reload();
  await expect(page.getByText('not in this browser’s library')).toBeVisible();
  await hold.release();
  await expectWhole(page, 1);
  await expectLaterImportWorks(page, path);
});

test('an import outlives the workers that it no longer needs, and the start of another tab', async ({
  page,
  context,
  appUrl,
}) => {
  const hold = await importUntil('late', page, appUrl, path);
  await kill(await workerThat(page, 'parses'));
  await kill(await workerThat(page, 'draws'));
  const other = await start(await context.newPage(), appUrl);
  await expect(other.getByText('Kept from before').first()).toBeVisible();
  await hold.release();
  await importEnds(page);
  await expectLargeShown(page);
  await expectWhole(page, 2);
});

test('a session worker that dies in a call is named, and replaced', async ({ page }) => {
  const worker = await workerThat(page, 'draws');
  await worker.evaluate(() =>
    self.addEventListener(
      'message',
      ({ data }) => data.path?.join() === 'exits,brief' && self.close(),
    ),
  );
  await palette(page, '1 continue');
  await expect(detailPane(page).getByRole('alert')).toContainText('worker stopped');
  await goToNode(page, '1', 'Read');
  await expect(detailPane(page)).toContainText('Still here.');
  await expectLaterImportWorks(page, path);
  await expectWhole(page, 2);
});

test('full storage is named, and the import works once there is room', async ({
  page,
  context,
  appUrl,
}) => {
  // Chromium remembers for a while how much room an origin has, so the limit comes before any use.
  const origin = new URL(appUrl.replace('127.0.0.1', 'localhost'));
  const devTools = await context.newCDPSession(page);
  const limit = (quotaSize?: number) =>
    devTools.send('Storage.overrideQuotaForOrigin', { origin: origin.origin, quotaSize });
  await limit(300_000);
  await importEarlierSession(await start(page, origin.href));
  for (const room of [300_000, 3_000_000]) {
    await limit(room);
    await importFiles(page, path, 'failed');
    await expect(status(page)).toContainText('storage is full');
    await expectWhole(page, 1);
  }
  await limit();
  await expectLaterImportWorks(page, path);
});

test('storage that fills up in the commit itself keeps no part of it', async ({ page }) => {
  await inWorkers(
    page,
    (store) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        if (this.name === store) throw new DOMException('', 'QuotaExceededError');
        return put.apply(this, args);
      };
    },
    'sessions',
  );
  await page.reload();
  await importFiles(page, path, 'failed');
  await expect(status(page)).toContainText('storage is full');
  await expectWhole(page, 1);
});

test('two tabs that import one file at once store it once', async ({ page, context, appUrl }) => {
  const tabs = [page, await start(await context.newPage(), appUrl)];
  const hold = await holdAt('late', page, appUrl);
  await Promise.all(tabs.map((tab) => pick(tab, path)));
  await hold.reached(2);
  await hold.release();
  for (const tab of tabs) {
    await tab.bringToFront();
    await importEnds(tab);
    await expectLargeShown(tab);
    await goToNode(tab, `${LARGE_TURNS}`, 'Read');
    await expect(detailPane(tab)).toContainText(`Sensor ${LARGE_TURNS} is steady.`);
  }
  await expectWhole(page, 2);
});

const SPOILS = {
  grows: () => appendFileSync(path, '\n'),
  'is rewritten': () =>
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll('steady', 'broken'), { flag: 'r+' }),
  'is cut': () => truncateSync(path, 1000),
  vanishes: () => rmSync(path),
};

for (const [how, spoil] of Object.entries(SPOILS))
  test(`a file that ${how} half way keeps what was read, and is named`, async ({
    page,
    appUrl,
  }) => {
    const hold = await importUntil('middle', page, appUrl, path);
    spoil();
    await hold.release();
    await importEnds(page);
    await expect(status(page)).toContainText(/Only a part of large.jsonl .* changed or vanished/);
    await expect(page.getByText('still reading…')).toBeHidden();
    await expectWhole(page, 2);
  });

test('a file that vanishes before it is read is named', async ({ page, appUrl }) => {
  // The second batch waits its turn behind one that is held.
  const other = test.info().outputPath('other.jsonl');
  cpSync(writeLargeLog(), other, { preserveTimestamps: true });
  const waiting = await importUntil('early', page, appUrl, other);
  await pick(page, path);
  rmSync(path);
  await waiting.release();
  await importEnds(page, 'failed');
  await expect(status(page)).toContainText('large.jsonl changed or vanished');
  await expectWhole(page, 2);
});

test('a library of a newer version is named and left as it is', async ({ page, appUrl }) => {
  const before = await readStores(page);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const request = indexedDB.open('coppice', 999);
        request.onsuccess = () => resolve(request.result.close());
      }),
  );
  await importFiles(page, path, 'failed');
  await expect(status(page)).toContainText('saved by a newer Coppice');
  await start(page, appUrl);
  await expect(page.getByRole('alert').first()).toContainText('saved by a newer Coppice');
  expect(await readStores(page)).toEqual(before);
});

test('an import into unavailable storage is named, and works once it is back', async ({
  page,
  context,
  appUrl,
}) => {
  const denied = await context.newPage();
  const deny = () => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  };
  await denied.addInitScript(deny);
  await inWorkers(denied, deny, undefined);
  await importFiles(await start(denied, appUrl), path, 'failed');
  await expect(status(denied)).toContainText('storage is unavailable');
  await denied.close();
  await expectWhole(page, 1);
  await expectLaterImportWorks(page, path);
});

test('a refused clipboard is named, and the brief stays at hand', async ({ page, context }) => {
  await palette(page, '1 fork');
  await expect(brief(page)).toHaveValue(/Kept from before/);
  await context.clearPermissions();
  await context.grantPermissions([]);
  await page.getByRole('button', { name: 'Copy brief' }).click();
  await expect(page.getByText('refused access to the clipboard')).toBeVisible();
  await expect(brief(page)).toHaveValue(/Kept from before/);
  await expect(title(page)).toHaveText('Kept from before');
  expect((await readStores(page)).marks.keys).toEqual([]);
});
