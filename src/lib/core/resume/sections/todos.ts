import { endingOf } from '../../facts/ending';
import { isOpen, todosIn } from '../../facts/todos';
import { isSpoken } from '../conversation';
import type { Item, Section } from '../fit';
import { said, type Source } from '../source';

export function todosSection({ cut, words }: Source): Section {
  const updated = cut.history.findLastIndex(({ entry }) => entry.todos);
  // Agents often leave a list behind when the user turns to something else.
  const since = cut.history.slice(updated + 1).filter(isSpoken).length;
  const isOld = since > 1;
  const items = todosIn(cut.history)
    .filter(isOpen)
    .map(({ text, status }, index): Item => {
      const state = status === 'active' ? ` (${words.active})` : '';
      return [[(index < 3 ? 2 : 6) + (isOld ? since * 8 : 0), said(text, 50) + state]];
    });
  const isOvertaken =
    endingOf(cut.history)?.state === 'answered' &&
    cut.history.slice(updated + 1).some(({ entry }) => entry.kind === 'call');
  const lead = isOld || isOvertaken ? words.oldTodos : undefined;
  return { title: words.todos, lead, layout: 'list', items, counted: words.count.todos };
}
