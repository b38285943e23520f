import { announce } from './changes';
import { database, write } from './database';

export async function readSetting<Value>(key: string): Promise<Value | undefined> {
  return (await (await database()).get('settings', key)) as Value | undefined;
}

export async function writeSetting(key: string, value: unknown): Promise<void> {
  await write(['settings'], (transaction) => transaction.objectStore('settings').put(value, key));
  announce({ kind: 'settings', ids: [key] });
}

export async function listSettings(): Promise<Record<string, unknown>> {
  const { store } = (await database()).transaction('settings');
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}
