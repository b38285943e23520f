import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { ClaudeLog } from '../support/claude-log';
import { expect, expectAccessible, goToNode, importText, palette, test } from './support';

const file_path = '/home/dev/shop/src/cart.ts';

function shopLog() {
  const log = new ClaudeLog().prompt('Start a cart');
  log.call('Write', { file_path, content: 'const a = 1;\nconst b = 2;\n' }).result('Created.');
  log.run('echo x > notes.txt').reply('Done.');
  return String(log.prompt('Make b larger').edit(file_path, 'b = 2', 'b = 3').reply('Done.'));
}

async function taken(page: Page, kind: string) {
  await page.getByTestId('node-files').click();
  const download = page.waitForEvent('download');
  await page.getByTestId(`node-files-${kind}`).click();
  return readFileSync(await (await download).path());
}

test('the Files tab gives the whole file with the turn of each line, and a range', async ({
  page,
}) => {
  await importText(page, shopLog());
  await goToNode(page, '2', 'Files');
  await page.getByRole('radio', { name: 'Whole file' }).click();
  await expect(page.getByTestId('whole-file').locator('.run')).toHaveText([
    /Turn 1\s+Start a cart.*const a = 1;/s,
    /Turn 2\s+Make b larger.*const b = 3;/s,
  ]);
  await page.getByRole('radio', { name: 'So far' }).click();
  await page.reload();
  await expect(page.getByTestId('changed-file')).toHaveText([
    /A shell command touched it/,
    /new.*exact.*Turn 1/s,
  ]);
  await page.getByRole('radio', { name: 'Diff' }).click();
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Since…' }).click();
  await page.getByRole('option', { name: /Start a cart/ }).click();
  await expect(page.getByTestId('changes').locator('.removed')).toHaveText(['-const b = 2;']);
});

test('the menu beside the brief follows its cut, and names what it leaves out', async ({
  page,
}) => {
  await importText(page, shopLog());
  const cart = async () => strFromU8(unzipSync(await taken(page, 'zip'))['src/cart.ts']);
  await palette(page, '2 fork');
  expect(await cart()).toContain('b = 2');
  await expect(page.getByTestId('left-out')).toContainText('notes.txt');
  expect(String(await taken(page, 'undo'))).toContain('-const b = 3;\n+const b = 2;\n');
  await page.getByRole('radio', { name: 'Continue' }).click();
  await expect(page.getByTestId('left-out')).toBeHidden();
  expect(await cart()).toContain('b = 3');
  expect(String(await taken(page, 'redo'))).toContain('+++ b/src/cart.ts');

  await page.getByTestId('node-files').click();
  await page.getByTestId('node-files-worktree').click();
  for (const button of ['worktree-zip', 'worktree-session']) {
    const download = page.waitForEvent('download');
    await page.getByTestId(button).click();
    await expect(page.getByTestId('worktree-command')).toContainText(
      (await download).suggestedFilename(),
    );
  }
  await expectAccessible(page);
});
