import { expect, type Page } from '@playwright/test';
import { connect } from '../support/live';
import { ClaudeLog } from '../support/claude-log';

/** A log whose clock stands at the present, as a running agent's does. */
export const runningLog = (id: string, common = {}) =>
  new ClaudeLog(id, common).wait((Date.now() - Date.UTC(2026, 5, 1, 9)) / 60_000 - 1);

/** An agent's folder in the origin-private file system. */
export class AgentFolder {
  private readonly written = new Map<string, number>();

  constructor(private readonly page: Page) {}

  async connect(page = this.page) {
    await page.evaluate(() => {
      window.showDirectoryPicker = async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle('projects', { create: true });
    });
    await connect(page);
  }

  /** Writes the file anew, or with `null` removes it. */
  async write(path: string, content: { toString(): string } | Uint8Array | null, at = 0) {
    const bytes = content instanceof Uint8Array ? content : content && Buffer.from(`${content}`);
    this.written.set(path, at + (bytes?.length ?? 0));
    await this.page.evaluate(
      async ({ names, data, position }) => {
        let folder = await navigator.storage.getDirectory();
        const name = names.pop()!;
        for (const part of names) folder = await folder.getDirectoryHandle(part, { create: true });
        if (!data) return folder.removeEntry(name);
        const file = await folder.getFileHandle(name, { create: true });
        const stream = await file.createWritable({ keepExistingData: position > 0 });
        await stream.write({ type: 'write', position, data: new Uint8Array(data) });
        await stream.close();
      },
      { names: ['projects', ...path.split('/')], data: bytes && [...bytes], position: at },
    );
  }

  /** Appends what the file lacks of this content, up to a byte offset. */
  grow(path: string, content: { toString(): string }, end?: number) {
    const at = this.written.get(path) ?? 0;
    return this.write(path, Buffer.from(`${content}`).subarray(at, end), at);
  }
}

export const libraryRow = (page: Page, text: string) =>
  page.getByTestId('library-row').filter({ hasText: text });

export const nodeSaying = (page: Page, text: string) =>
  page.getByTestId('node').filter({ hasText: text }).last();

export async function openFromLibrary(page: Page, title: string) {
  await page.getByRole('link', { name: 'Coppice', exact: true }).click();
  await libraryRow(page, title).getByRole('link').first().click();
  await expect(page.getByTestId('node').first()).toBeVisible();
}

/** Every value in the named stores of the library, as JSON. */
export const stored = (page: Page, ...names: string[]) =>
  page.evaluate(async (stores) => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('coppice'));
    const reading = database.transaction(stores);
    const values = await Promise.all(
      stores.map((name) => done(reading.objectStore(name).getAll())),
    );
    database.close();
    return JSON.stringify(values.flat());
  }, names);
