import type { Todo } from '../model/events';
import type { LinkedEvent, LoadEvents } from '../model/session';

/** How many earlier changes to the list are read to find an item's text. */
const LOOK_BACK = 200;

/** An update names an item by its id alone. Its text is in the change that made it. */
export async function withTexts(
  items: Todo[],
  call: LinkedEvent,
  load: LoadEvents,
): Promise<Todo[]> {
  const named = items.map((item) => ({ ...item }));
  const isUnnamed = ({ id, text }: Todo): boolean => id !== undefined && text === undefined;
  let read = 0;
  for (let at = call.before; at && read < LOOK_BACK; at = at.before) {
    if (!at.entry.hasTodos) continue;
    if (!named.some(isUnnamed)) break;
    read++;
    const [event] = await load([at]);
    const earlier = (event && 'todos' in event && event.todos?.items) || [];
    for (const item of named.filter(isUnnamed))
      item.text = earlier.find(({ id }) => id === item.id)?.text;
  }
  return named;
}
