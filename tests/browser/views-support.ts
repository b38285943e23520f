import type { Locator, Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';

/** Turns with a check each, which fails in every tenth. A longer log starts with a shorter one. */
export function longLog(turns: number) {
  const log = new ClaudeLog();
  for (let turn = 1; turn <= turns; turn++)
    log
      .prompt(`Request ${turn} about the exporter`)
      .run(`make part${turn}`, '', turn % 10 === 0)
      .reply(`Answer ${turn}.`);
  return log;
}

export const nodesOf = (page: Page) => page.getByTestId('node');
export const selectedNode = (page: Page) => page.getByRole('treeitem', { selected: true });
export const fold = (node: Locator) => node.locator('[data-fold]').click();
export const boxOf = async (node: Locator) => (await node.boundingBox())!;

export async function addPrivateWord(page: Page, word: string) {
  await page.evaluate(async (word) => {
    const done = (request) =>
      new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('coppice'));
    await done(
      database.transaction('settings', 'readwrite').objectStore('settings').put([word], 'words'),
    );
    database.close();
  }, word);
  await page.reload();
}
