import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { expect, expectAccessible, importFiles, importText, nodeNumbered, test } from './support';

const LOG = String(
  new ClaudeLog()
    .turn('Mail ann.lee@gmail.com about Project Bluebird', 'It runs on db.corp.internal now.')
    .prompt('Show <img src=x onerror=alert(1)> as it is')
    .run('cat notes.txt', 'Printed by a tool')
    .reply('Shown, with ![a picture](https://example.com/a.png).')
    .turn('Wrap up'),
);

async function review(page: Page) {
  await importText(page, LOG);
  await page.getByTestId('share').click();
  return page.getByRole('region', { name: 'What will leave' });
}

async function save(page: Page, button: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { path, name: download.suggestedFilename(), text: readFileSync(path, 'utf8') };
}

test('what is removed in the review is gone from the file and its name', async ({ page }) => {
  const text = await review(page);
  await expect(text).toContainText('Mail [REDACTED:email#1] about');
  await expect(page.getByText('patterns cannot catch')).toBeVisible();
  await page.getByRole('button', { name: 'Remove db.corp.internal' }).click();
  await page.getByRole('searchbox', { name: 'Search what will leave' }).fill('bluebird');
  await expect(text.locator('mark').first()).toHaveText('Bluebird');
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Remove \d+ match/ }).click();

  const file = await save(page, page.getByTestId('share-download'));
  expect(file.name + file.text).not.toMatch(/bluebird|ann.lee|corp.internal|Printed by/i);
  expect(JSON.parse(file.text)).toMatchObject({ version: 2, level: 'conversation' });

  await page.reload();
  await page.getByTestId('share').click();
  await expect(text).toContainText('about Project [REDACTED:removed#');
  expect((await save(page, page.getByTestId('share-download'))).text).not.toMatch(/bluebird/i);
  await page.getByRole('button', { name: 'Put back 2 texts from an earlier review' }).click();
  await expect(text).toContainText('about Project Bluebird');
});

test('a selection opens beside the original, with its numbers', async ({ page }) => {
  await review(page);
  await page.getByRole('radio', { name: 'Selection' }).click();
  await expect(page.getByTestId('share-download')).toBeDisabled();
  await page.getByLabel('Numbers of turns or steps').fill('2-3');
  await page.getByLabel('With tool output').check();
  const file = await save(page, page.getByTestId('share-download'));
  expect(file.text).toContain('Printed by a tool');
  await page.keyboard.press('Escape');

  await importFiles(page, file.path);
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '2');
  await expect(nodeNumbered(page, '3')).toContainText('Wrap up');
  await expect(nodeNumbered(page, '1')).toHaveCount(0);
});

test('the web page folds, keeps its styles and asks for nothing', async ({ page, context }) => {
  await review(page);
  const file = await save(page, page.getByRole('button', { name: 'Download web page' }));
  const reader = await context.newPage();
  const noticed: string[] = [];
  reader.on('request', (request) => noticed.push(request.url()));
  reader.on('console', (message) => noticed.push(message.text()));
  await reader.goto(pathToFileURL(file.path).href);
  expect(noticed).toEqual([reader.url()]);
  await expect(reader.locator('body')).toHaveCSS('max-width', '860px');
  await expect(reader.locator('img, script, a:not([href^="#n"])')).toHaveCount(0);

  await reader.locator('.recap a').first().click();
  await expect(reader.locator(':target')).toContainText('Mail [REDACTED:email#1]');

  const reply = reader.getByText('Shown, with ![a picture]');
  await expect(reply).toBeVisible();
  await reader.locator('summary', { hasText: 'Show <img' }).click();
  await expect(reply).toBeHidden();
  await reader.getByLabel('Unfold everything').check();
  expect(await reply.evaluate((element) => element.checkVisibility())).toBe(true);
  await expectAccessible(reader);
});
