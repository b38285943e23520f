import type { Todo } from '../model/events';
import type { LinkedEvent } from '../model/session';

/** An item of the agent's todo list, with the calls that moved it on. */
export interface TrackedTodo {
  text: string;
  status: NonNullable<Todo['status']>;
  added: LinkedEvent;
  started?: LinkedEvent;
  finished?: LinkedEvent;
}

export const isOpen = ({ status }: TrackedTodo): boolean =>
  status === 'pending' || status === 'active';

/**
 * Every todo of a line of events, in the order added. An open item that a new list leaves out
 * becomes `removed`, and a finished one stays finished.
 */
export function todosIn(events: LinkedEvent[]): TrackedTodo[] {
  const all: TrackedTodo[] = [];
  let listed = new Map<string, TrackedTodo>();
  for (const event of events) {
    const { todos } = event.entry;
    const call = event.call ?? event;
    const outcome = call.result?.entry.status ?? 'ok';
    if (!todos || (outcome !== 'ok' && outcome !== 'unknown')) continue;
    const earlier = listed;
    if (todos.replace) listed = new Map();
    for (const { id, text, status } of todos.items) {
      // A whole list may number its items afresh, so there the words say which item is meant.
      const key = (todos.replace ? text : id) ?? text ?? '';
      let todo = earlier.get(key);
      if (!todo && text) all.push((todo = { text, status: 'pending', added: call }));
      if (!todo) continue;
      listed.set(key, todo);
      if (id !== undefined) listed.set(id, todo);
      todo.text = text || todo.text;
      todo.status = status ?? todo.status;
      if (status === 'active') todo.started ??= call;
      todo.finished = todo.status === 'done' ? (todo.finished ?? call) : undefined;
    }
    if (!todos.replace) continue;
    const kept = new Set(listed.values());
    for (const todo of earlier.values())
      if (!kept.has(todo) && isOpen(todo)) todo.status = 'removed';
  }
  return all;
}
