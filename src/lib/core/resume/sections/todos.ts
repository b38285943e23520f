import type { Todo, TodoChange } from '../../model/events';
import type { LinkedEvent } from '../../model/session';
import type { Item, Section } from '../fit';
import { loadBodies, said, type Source } from '../source';

const BATCH = 25;

/** The changes from the last one that replaced the whole list. Earlier ones are never loaded. */
async function changesInForce({ cut, load }: Source): Promise<TodoChange[]> {
  const events = cut.calls.flatMap(({ call, result, delegated }): LinkedEvent[] =>
    delegated || (result?.entry.status ?? 'ok') !== 'ok'
      ? []
      : [call, result ?? []].flat().filter(({ entry }) => entry.hasTodos),
  );
  const changes: TodoChange[] = [];
  for (let size = 1; events.length; size *= BATCH) {
    const batch = events.splice(-size).reverse();
    const bodies = await loadBodies(load, batch);
    for (const event of batch) {
      const change = (bodies.of(event, 'call') ?? bodies.of(event, 'result'))?.todos;
      if (change) changes.push(change);
      if (change?.replace) return changes.reverse();
    }
  }
  return changes.reverse();
}

export async function todosSection(source: Source): Promise<Section> {
  const { words } = source;
  const todos = new Map<string | symbol, Todo>();
  for (const { id, text, status } of (await changesInForce(source)).flatMap(({ items }) => items)) {
    const key = id ?? Symbol();
    todos.set(key, {
      text: text ?? todos.get(key)?.text,
      status: status ?? todos.get(key)?.status,
    });
  }
  const items = [...todos.values()]
    .filter(({ text, status }) => text && status !== 'done' && status !== 'removed')
    .map(({ text = '', status }, index): Item => {
      const state = status === 'active' ? ` (${words.active})` : '';
      const rank = index < 3 ? 2 : 6;
      return [
        [rank, said(text, 24) + state],
        [38, said(text, 120) + state],
      ];
    });
  return { title: words.todos, layout: 'list', items, counted: words.count.todos };
}
