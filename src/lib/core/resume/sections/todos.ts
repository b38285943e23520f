import { isOpen, todosIn } from '../../facts/todos';
import type { Item, Section } from '../fit';
import { said, type Source } from '../source';

export function todosSection({ cut, words }: Source): Section {
  const items = todosIn(cut.history)
    .filter(isOpen)
    .map(({ text, status }, index): Item => {
      const state = status === 'active' ? ` (${words.active})` : '';
      const rank = index < 3 ? 2 : 6;
      return [
        [rank, said(text, 24) + state],
        [38, said(text, 120) + state],
      ];
    });
  return { title: words.todos, layout: 'list', items, counted: words.count.todos };
}
