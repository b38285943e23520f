import { ClaudeLog } from '../support/claude-log';
import { expect, expectAccessible, importText, palette, test } from './support';

/** Every file under the picked folder, by its path. The origin-private file system stands in for it. */
const filesOf = (page) =>
  page.evaluate(async () => {
    const files = {};
    const read = async (folder, path) => {
      for await (const [name, handle] of folder)
        if (handle.kind === 'file') files[path + name] = await (await handle.getFile()).text();
        else await read(handle, `${path}${name}/`);
    };
    // A file that is being replaced cannot be read, and the caller asks again.
    return read(await navigator.storage.getDirectory(), '').then(
      () => files,
      () => ({ busy: 'kestrel invoices' }),
    );
  });
const textOf = async (page) => JSON.stringify(await filesOf(page));

test('the agents’ folder follows the library, and leaves other files alone', async ({ page }) => {
  await importText(page, String(new ClaudeLog('a').turn('Ship project kestrel')));
  await page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    const top = await root.getDirectoryHandle('coppice-history', { create: true });
    const stream = await (await top.getFileHandle('README.md', { create: true })).createWritable();
    await stream.write('My own words');
    await stream.close();
    window.showDirectoryPicker = async () => root;
  });
  await palette(page, 'Keep a folder for my agents');
  await page.getByRole('button', { name: 'Keep a folder for my agents' }).click();
  await expect(page.getByTestId('history-status')).toContainText(/with 1 session.*README\.md/);
  await expectAccessible(page);
  expect(await textOf(page)).toContain('> Ship project kestrel');

  await page.reload();
  await importText(page, String(new ClaudeLog('b').turn('Round the invoices')));
  await expect.poll(() => textOf(page)).toContain('> Round the invoices');
  await palette(page, 'Delete session');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect.poll(() => textOf(page)).not.toContain('invoices');

  await page.goto(`${page.url().split('#')[0]}#/settings`);
  await page.getByRole('button', { name: /^Erase/ }).click();
  await page
    .getByRole('dialog')
    .or(page.getByRole('alertdialog'))
    .getByRole('button', { name: /^Erase/ })
    .click();
  await expect.poll(() => textOf(page)).not.toContain('kestrel');
  expect((await filesOf(page))['coppice-history/README.md']).toBe('My own words');
});
