import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { pickFromDisk } from '../support/live';
import { expect, importEnds, nodeNumbered, palette, test } from './support';

const TURNS = 200;

async function drop(page: Page, path: string) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
}

async function choose(page: Page, path: string, command: string) {
  await pickFromDisk(page, path);
  await palette(page, command);
}

const WAYS: Record<string, (page: Page, folder: string, file: string) => Promise<unknown>> = {
  picked: (page, _, file) => page.getByTestId('open-files').setInputFiles(file),
  'picked in its folder': (page, folder) => page.getByTestId('open-folder').setInputFiles(folder),
  chosen: (page, _, file) => choose(page, file, 'Open files'),
  'chosen in its folder': (page, folder) => choose(page, folder, 'Open a folder'),
  dropped: (page, _, file) => drop(page, file),
  'dropped in its folder': (page, folder) => drop(page, folder),
};

for (const [way, bring] of Object.entries(WAYS)) {
  test(`a log that is being written imports when it is ${way}`, async ({ page }, info) => {
    const log = new ClaudeLog();
    for (let turn = 1; turn <= TURNS; turn++)
      log.prompt(`Step ${turn}`).call('Bash', { command: 'ls' }).result('file '.repeat(10_000));
    const folder = info.outputPath('logs');
    const file = join(folder, 'running.jsonl');
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, String(log));

    // An input's file cannot be reopened, so no page can read one that changed before it was handed over.
    let timer: NodeJS.Timeout | undefined;
    const write = () => {
      timer = setInterval(
        () => appendFileSync(file, `${JSON.stringify(log.prompt('More').records.at(-1))}\n`),
        50,
      );
    };
    if (!way.startsWith('picked')) write();
    try {
      await bring(page, folder, file);
      await expect(page.getByTestId('import-status')).toHaveAttribute('data-state', /working|done/);
      if (!timer) write();
      await importEnds(page);
    } finally {
      clearInterval(timer);
    }
    await palette(page, `${TURNS}`);
    await expect(nodeNumbered(page, `${TURNS}`)).toContainText(`Step ${TURNS}`);
  });
}

test('a cancelled picker is left at that, and one that never opened gives way to the plain dialog', async ({
  page,
}) => {
  const closeAfter = async (ms: number) => {
    await page.evaluate((ms) => {
      let now = performance.now();
      performance.now = () => now;
      window.showDirectoryPicker = () => {
        now += ms;
        return Promise.reject(new DOMException('', 'AbortError'));
      };
    }, ms);
    await page.getByRole('button', { name: 'Choose a folder' }).click();
    await page.evaluate(() => Reflect.deleteProperty(performance, 'now'));
  };
  let choosers = 0;
  page.on('filechooser', () => choosers++);
  await closeAfter(8000);
  await expect(page.getByRole('button', { name: 'Use the plain dialog' })).toHaveCount(0);
  expect(choosers).toBe(0);
  const chooser = page.waitForEvent('filechooser');
  await closeAfter(0);
  await (await chooser).setFiles('tests/fixtures/logs/cursor');
  await importEnds(page);
});
