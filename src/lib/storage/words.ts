import type { ListedWord } from '$lib/core/model/memory';
import { idOfWord, withWords, type Word } from '$lib/core/redact/words';
import { announce } from './changes';
import { write } from './database';

/** Reads and writes in one transaction, so that two tabs never lose each other's words. */
async function changeWords(change: (words: ListedWord[]) => ListedWord[]): Promise<void> {
  await write(['settings'], async (transaction) => {
    const store = transaction.objectStore('settings');
    await store.put(change(((await store.get('words')) ?? []) as ListedWord[]), 'words');
  });
  announce({ kind: 'settings', ids: ['words'] });
}

/** Keeps digests of the words, so that every later import leaves them out. */
export const addWords = (words: Word[]): Promise<void> =>
  changeWords((listed) => withWords(listed, words, Date.now()));

export const dropWord = (word: ListedWord): Promise<void> =>
  changeWords((listed) => listed.filter((other) => idOfWord(other) !== idOfWord(word)));
