import type { ListedWord } from '$lib/core/model/memory';
import { idOfWord, withWords, type Word } from '$lib/core/redact/words';
import { announce } from './changes';
import { write } from './database';

/** Reads and writes in one transaction, so that two tabs never lose each other's words. */
async function changeSetting<Value>(key: string, change: (value?: Value) => Value): Promise<void> {
  await write(['settings'], async (transaction) => {
    const store = transaction.objectStore('settings');
    await store.put(change((await store.get(key)) as Value | undefined), key);
  });
  announce({ kind: 'settings', ids: [key] });
}

const changeWords = (change: (words: ListedWord[]) => ListedWord[]): Promise<void> =>
  changeSetting<ListedWord[]>('words', (words = []) => change(words));

/** Keeps digests of the words, so that every later import leaves them out. */
export const addWords = (words: Word[]): Promise<void> =>
  changeWords((listed) => withWords(listed, words, Date.now()));

export const dropWord = (word: ListedWord): Promise<void> =>
  changeWords((listed) => listed.filter((other) => idOfWord(other) !== idOfWord(word)));

/** By thread: digests of the texts that were taken out in a share's review. */
export type ShareRemovals = Record<string, ListedWord[]>;

/** Adds a backup's removals to the library's own. */
export const addShareRemovals = (added: ShareRemovals): Promise<void> =>
  changeSetting<ShareRemovals>('shareRemovals', (own = {}) => {
    for (const [thread, words] of Object.entries(added))
      own[thread] = withWords(
        Object.hasOwn(own, thread) ? (own[thread] as ListedWord[]) : [],
        words,
      );
    return own;
  });
