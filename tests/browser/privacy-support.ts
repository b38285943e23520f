import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { detailPane, expect, palette } from './support';

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });

/** The file that an action downloads, with its text unpacked. */
export async function fileFrom(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  const name = download.suggestedFilename();
  const buffer = await readFile(await download.path());
  const text = String(name.endsWith('.gz') ? gunzipSync(buffer) : buffer);
  return { name, mimeType: 'application/octet-stream', buffer, text };
}

export const backUp = (page: Page) => fileFrom(page, () => palette(page, 'Back up the library'));

/** Writes a note on the selected node, and waits until it is stored. */
export async function writeNote(page: Page, text: string, stored: () => Promise<string>) {
  await detailPane(page).getByRole('tab', { name: 'Notes' }).click();
  await page.getByLabel('Private note').fill(text);
  await page.getByLabel('Private note').blur();
  await expect.poll(stored).toContain(text.slice(0, 8));
}
