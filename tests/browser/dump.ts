import type { Page } from '@playwright/test';

/** The keys and values of every store of the library, by the store's name. */
export const readStores = (page: Page) =>
  page.evaluate(async () => {
    const answer = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const db = await answer(indexedDB.open('coppice'));
    const stores: Record<string, { keys: IDBValidKey[]; values: Record<string, unknown>[] }> = {};
    for (const name of db.objectStoreNames) {
      const store = db.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([
        answer(store.getAllKeys()),
        answer(store.getAll()),
      ]);
      // Kept trees hold their text as bytes.
      for (const value of name === 'trees' ? values : [])
        value.pieces = value.pieces.map((piece) => new TextDecoder().decode(piece));
      stores[name] = { keys, values };
    }
    db.close();
    return stores;
  });

export const dumpStorage = async (page: Page) => JSON.stringify(await readStores(page));
