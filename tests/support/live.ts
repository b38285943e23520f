import type { Page } from '@playwright/test';

/** Connects the folder that the page's `showDirectoryPicker` gives, as a user does. */
export async function connect(page: Page) {
  await page.getByTestId('import-status').waitFor({ state: 'attached' });
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Follow a folder');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /Choose the folder|Add a folder/ }).click();
  await page.getByRole('button', { name: /^Live/ }).waitFor();
}

/** A picker cannot be scripted, but a drop gives the same kind of handle to a folder or file on disk. */
export async function pickFromDisk(page: Page, folder: string) {
  const dropped = await page.evaluateHandle(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    const handle = new Promise((resolve) => {
      for (const type of ['dragenter', 'dragover', 'drop'] as const) {
        const take = (event: DragEvent) => {
          event.preventDefault();
          event.stopImmediatePropagation();
          if (type !== 'drop') return;
          resolve(event.dataTransfer!.items[0].getAsFileSystemHandle());
          stop.abort();
        };
        addEventListener(type, take, options);
      }
    });
    window.showDirectoryPicker = () => handle;
    window.showOpenFilePicker = async () => [await handle];
    return { handle };
  });
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
  await dropped.evaluate(({ handle }) => handle);
}
