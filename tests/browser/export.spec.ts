import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { expect, expectAccessible, goToNode, importText, palette, test } from './support';

const address = ['someone', 'mailbox.org'].join('@');
const log = () =>
  new ClaudeLog()
    .prompt(`Write to ${address}`)
    .run('cat list', `to: ${address}`)
    .reply('Sent.')
    .turn('결제 수정');

async function choose(page: Page, name: RegExp, menu = page.getByTestId('session-menu')) {
  await menu.click();
  await page.getByRole('menuitem', { name }).click();
  await expect(page.getByRole('dialog')).toContainText('Patterns cannot catch everything');
}

async function copied(page: Page) {
  await page.getByRole('button', { name: 'Copy', exact: true }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  return page.evaluate(() => navigator.clipboard.readText());
}

async function downloaded(page: Page) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByTestId('export-download').click(),
  ]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
}

test('copies Outline and Run as masked text trees', async ({ page }) => {
  await importText(page, String(log()));
  await choose(page, /Copy Outline/);
  await expectAccessible(page);
  const outline = await copied(page);
  expect(outline).toMatch(/^├─ 1 Write to .*\n(│ .*\n)*└─ 2 결제 수정/m);

  await choose(page, /Copy Run/);
  await page.getByRole('radio', { name: 'ASCII' }).click();
  await page.getByLabel('Unfold everything').check();
  await page.getByLabel('Arguments and output').check();
  const run = await copied(page);
  expect(run).toMatch(/`- Bash cat list +completed +2 s\n.*command: cat list\n.*to: /);
  expect(outline + run).not.toContain('someone');
});

test('exports a node and the session as masked Markdown', async ({ page }) => {
  await importText(page, String(log()));
  await goToNode(page, '2');
  await choose(page, /Export this node/, page.getByRole('button', { name: 'More for this node' }));
  expect(await copied(page)).toMatch(/^# 2 결제 수정\n(?!.*Sent)/s);

  await choose(page, /Export the session/);
  await page.getByLabel(/input and output/).check();
  const { name, text } = await downloaded(page);
  expect(name).toMatch(/^write-to.*\.md$/);
  expect(text).toMatch(/## 1 Write to.*to: .*## 2 결제 수정/s);
  expect(name + text).not.toContain('someone');
});

test('shows the user’s own topic, and exports their tree for Entree', async ({ page }) => {
  const answer = async (text: string) => {
    await page.getByRole('dialog').getByRole('textbox').fill(text);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: text }).first()).toBeVisible();
  };
  await palette(page, 'New empty tree');
  await expect(page.getByRole('dialog', { name: /tree/i })).toBeVisible();
  await answer('Ideas');
  await palette(page, 'Add a topic');
  await expect(page.getByRole('dialog', { name: /topic/i })).toBeVisible();
  await answer('Caching');
  await page.getByTestId('tab-transcript').click();
  await expect(page.getByTestId('transcript')).toContainText('No text yet');

  await choose(page, /Entree/);
  const { name, text } = await downloaded(page);
  const { title, nodes, rootId } = JSON.parse(text);
  expect([name, title, nodes[nodes[rootId].children[0]].label]).toEqual([
    'ideas.entree.json',
    'Ideas',
    'Caching',
  ]);
  await importText(page, text, name);
  await page.getByTestId('node').filter({ hasText: 'Caching' }).first().waitFor();
});
